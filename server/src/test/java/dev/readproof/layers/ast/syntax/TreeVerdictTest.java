package dev.readproof.layers.ast.syntax;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.readproof.layers.ast.syntax.NamePlaces.Item;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TreeVerdictTest {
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

  private static String kind(String standIn) {
    List<TreeVerdict.Finding> findings = TreeVisitor.judge(standIn).findings();
    return findings.isEmpty() ? "READ" : findings.get(0).kind().name();
  }

  /** Each pair has the same words, so no search of the text could tell them apart. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          select x from x where x                  | READ  | select x where x from x                  | UNKNOWN
          select ( select x from x ) + 1           | READ  | select ( select x from x + 1 )           | UNKNOWN
          select case when x then x end            | READ  | select case then x when x end            | UNKNOWN
          select x into x from x                   | INTO  | insert into x select x from x            | WRITE
          select ( select x from x for update )    | LOCK  | select ( select x for update from x )    | UNKNOWN
          with x as ( delete from x ) select x     | WRITE | with x as ( select x ) from x delete     | UNKNOWN
          select x from x for share                | LOCK  | select substring ( x from x for share )  | UNKNOWN
          """)
  void comesFromTheTreeAndNotFromTheWords(String one, String kind, String other, String otherKind) {
    assertThat(kind(one)).isEqualTo(kind);
    assertThat(kind(other)).isEqualTo(otherKind);
  }

  @Test
  void findsNamesByTheirPlaceInTheTree() {
    assertThat(
            TreeVerdict.of("select extract ( x1 from x2 ) x3 from x4 . x5 x6 , x7 ( x8 )").names())
        .isEqualTo(
            new NamePlaces(
                List.of(new Item(5, 6)),
                List.of(new Item(7, NamePlaces.NONE)),
                List.of(),
                List.of(3)));
  }

  /** JSqlParser parses each of these, in some other dialect. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "select x ; select x",
        "select top 1 x",
        "select next value for x",
        "select x from x for xml auto",
        "select x from x lateral view x ( x ) x as x",
        "from x |> select x",
        "select @x",
        "select x limit 1 , 1",
        "select x from x into temp x",
        "select x from lateral x ( x ) key",
        "select x from x into outfile 'x'",
        "select key from x",
        "select x key from x",
        "select x x ( x )",
        "select * x",
        "select left ( x )",
        "select x from key",
        "select x from x key",
        "select x from x . key",
        "select x from trim ( x )",
        "( select x ) x",
        "with key as ( select x ) select x",
        "drop table x"
      })
  void refusesWhatItDoesNotKnow(String standIn) throws Exception {
    assertThat(new BoundedParser(standIn, 1000).Statements()).isNotEmpty();
    assertThat(kind(standIn)).isEqualTo("UNKNOWN");
  }

  @Test
  void neverLosesALockOrAnInto() {
    List<String> lost = new ArrayList<>();
    for (String body : BODIES) {
      for (String first : CLAUSES) {
        for (String second : CLAUSES) {
          for (String effect : List.of("FOR UPDATE ", "INTO x ")) {
            String standIn = body + first + second + effect;
            if (kind(standIn).equals("READ")) {
              lost.add(standIn);
            }
          }
        }
      }
    }
    assertThat(lost).isEmpty();
  }

  @Test
  void theParserGivesUpWhenItsStepsRunOut() throws Exception {
    String nested = "select " + "( ".repeat(20) + "1" + " )".repeat(20);
    assertThat(new BoundedParser(nested, 1000).Statements()).hasSize(1);
    assertThatThrownBy(() -> new BoundedParser(nested, 20).Statements())
        .hasMessage("The parse takes too many steps.");
  }

  @Test
  void remembersAFewShortTextsOnly() {
    TreeVerdict first = TreeVerdict.of("select x");
    assertThat(TreeVerdict.of("select x")).isSameAs(first);
    String longText = "select x" + " , x".repeat(500);
    assertThat(TreeVerdict.of(longText)).isNotSameAs(TreeVerdict.of(longText));
    for (int i = 0; i < 1024; i++) {
      TreeVerdict.of("select x" + i);
    }
    assertThat(TreeVerdict.of("select x")).isNotSameAs(first);
  }
}
