package dev.readproof.layers.ast.syntax;

import static org.assertj.core.api.Assertions.assertThat;

import dev.readproof.layers.ast.syntax.StatementKindCheck.Finding;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class StatementKindCheckTest {
  private static final List<String> BODIES =
      List.of("SELECT x ", "VALUES (x) ", "SELECT * FROM x ", "(SELECT x) ");
  private static final List<String> CLAUSES =
      List.of(
          "",
          "FROM x ",
          "FROM x JOIN x ON x , x ",
          "WHERE x ",
          "GROUP BY x ",
          "HAVING x ",
          "WINDOW x AS (ORDER BY x) ",
          "ORDER BY x ",
          "LIMIT 1 ",
          "LIMIT ALL ",
          "OFFSET 1 ",
          "FETCH FIRST 1 ROWS ONLY ",
          "UNION SELECT x ",
          "INTERSECT (SELECT x) ",
          "EXCEPT VALUES (x) ");

  private static Finding finding(String standIn) {
    return StatementKindCheck.parse(standIn).finding();
  }

  @Test
  void findsWhatAStatementIs() {
    assertThat(finding("SHOW x ")).isEqualTo(Finding.READ);
    assertThat(finding("VALUES (x) ")).isEqualTo(Finding.READ);
    assertThat(finding("(SELECT x) UNION SELECT x ")).isEqualTo(Finding.READ);
    assertThat(finding("DELETE FROM x ")).isEqualTo(Finding.WRITE);
    assertThat(finding("SELECT x; SELECT x ")).isEqualTo(Finding.WRITE);
    assertThat(finding("(SELECT x) UNION SELECT x INTO x ")).isEqualTo(Finding.INTO);
    assertThat(finding("(SELECT x FROM x FOR UPDATE) ")).isEqualTo(Finding.LOCK);
    assertThat(StatementKindCheck.parse("SELECT x LIMIT 1 FROM x "))
        .isEqualTo(new StatementKindCheck.Verdict(Finding.UNPARSED, 17));
  }

  /** JSqlParser parses some clauses and then leaves them out of its tree. */
  @Test
  void neverLosesALockOrAnInto() {
    List<String> lost = new ArrayList<>();
    for (String body : BODIES) {
      for (String first : CLAUSES) {
        for (String second : CLAUSES) {
          for (String effect : List.of("FOR UPDATE ", "INTO x ")) {
            String standIn = body + first + second + effect;
            if (finding(standIn) == Finding.READ) {
              lost.add(standIn);
            }
          }
        }
      }
    }
    assertThat(lost).isEmpty();
  }

  @Test
  void remembersShortTextsOnly() {
    assertThat(StatementKindCheck.judge("SELECT x "))
        .isSameAs(StatementKindCheck.judge("SELECT x "));
    String longText = "SELECT x " + "UNION SELECT x ".repeat(100);
    assertThat(StatementKindCheck.judge(longText)).isNotSameAs(StatementKindCheck.judge(longText));
  }
}
