package dev.readproof.layers.ast.syntax;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.readproof.error.Layer;
import dev.readproof.error.Refusal;
import dev.readproof.text.Resources;
import java.util.List;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ReadTest {
  private static List<String> lines(String resource) {
    return Resources.read(ReadTest.class, resource).lines().toList();
  }

  private static Refusal refusal(String sql) {
    return assertThrows(Refusal.class, () -> Read.of(sql), sql);
  }

  @Test
  void acceptsEveryKindOfRead() {
    for (String sql : lines("reads.sql")) {
      assertThatCode(() -> Read.of(sql)).as(sql).doesNotThrowAnyException();
    }
  }

  /** JSqlParser has no IS JSON, so it takes the queries beside it to the fallback. */
  @Test
  void acceptsEveryQueryLevelByLevelToo() {
    for (String sql : lines("reads.sql")) {
      if (!sql.matches("(SHOW|EXPLAIN).*|.*;")) {
        assertThat(Read.of("SELECT a IS JSON, (" + sql + ")").isJudgedWhole()).as(sql).isFalse();
      }
    }
  }

  /** Each line is a rule, then SQL with a mark at the position to report. */
  @Test
  void refusesWithRulePositionAndWayOut() {
    for (String line : lines("refusals.txt")) {
      String[] parts = line.split(" ", 2);
      Refusal refusal = refusal(parts[1].replace("»", ""));
      assertThat(refusal.layer()).isEqualTo(Layer.AST);
      assertThat(refusal.rule()).as(line).isEqualTo(parts[0]);
      assertThat(refusal.position())
          .as(line)
          .isEqualTo(parts[1].codePointCount(0, parts[1].indexOf('»')) + 1);
      assertThat(refusal.hint()).as(line).isNotBlank();
    }
  }

  @Test
  void namesTheConstruct() {
    assertThat(refusal("drop table t")).hasMessage("DROP is not a read.");
    assertThat(refusal("WITH d AS (delete from t) SELECT")).hasMessageStartingWith("DELETE writes");
    assertThat(refusal("Selec 1")).hasMessage("syntax error at or near \"Selec\"");
    assertThat(refusal("SELECT 1 +")).hasMessage("syntax error at end of input");
    assertThat(refusal("x".repeat(40))).hasMessageEndingWith("x\"");
    assertThat(refusal("x".repeat(41))).hasMessageEndingWith('"' + "x".repeat(40) + "...\"");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "EXPLAIN (ANALYZE) SELECT a FROM t WHERE b = $1 ORDER BY a LIMIT 1 OFFSET 2",
        "SELECT substring(a FROM 1 FOR 2), rank() OVER (PARTITION BY a) FROM t FOR READ ONLY",
        "SELECT * FROM (t JOIN u USING (a)), LATERAL (SELECT 1) s UNION ALL VALUES (1)"
      })
  void judgesOrdinaryReadsWhole(String sql) {
    assertThat(Read.of(sql).isJudgedWhole()).isTrue();
  }

  @Test
  void goesLevelByLevelOnlyPastTheBounds() {
    assertThat(Read.of("SELECT 1" + ", 1".repeat(999)).isJudgedWhole()).isTrue();
    assertThat(Read.of("SELECT -1" + ", 1".repeat(999)).isJudgedWhole()).isFalse();
    assertThat(Read.of("SELECT " + "(".repeat(40) + 1 + ")".repeat(40)).isJudgedWhole()).isTrue();
    assertThat(Read.of("SELECT " + "(".repeat(60) + 1 + ")".repeat(60)).isJudgedWhole()).isFalse();
  }

  /** Each is short enough for JSqlParser to be given it whole. */
  @ParameterizedTest
  @CsvSource({"(, )", "f(, )", "ARRAY[, ]", "CASE WHEN a THEN, END", "a AT TIME ZONE, ''"})
  void theParserNeedsLittleStack(String open, String close) throws Exception {
    String sql = "SELECT " + (open + " ").repeat(390) + "1" + (" " + close).repeat(390);
    FutureTask<Read> read = new FutureTask<>(() -> Read.of(sql));
    new Thread(null, read, "small-stack", 256 * 1024).start();
    assertThat(read.get().isJudgedWhole()).isFalse();
  }

  @Test
  void depthCostsNoStack() {
    int depth = 20_000;
    String nested = "SELECT (".repeat(depth) + "TABLE t FOR SHARE" + ")".repeat(depth);
    assertThat(refusal(nested).rule()).isEqualTo("locking-clause");
    String cases = "SELECT " + "CASE WHEN a THEN ".repeat(depth) + "1" + " END".repeat(depth);
    assertThat(refusal(cases + " INTO u").rule()).isEqualTo("select-into");
  }
}
