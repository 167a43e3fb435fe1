package dev.readproof.ast;

import static org.assertj.core.api.Assertions.assertThat;

import dev.readproof.error.Refusal;
import dev.readproof.postgres.Rows;
import dev.readproof.sql.Lexer;
import dev.readproof.sql.Token;
import dev.readproof.support.TestDatabase;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.lifecycle.AfterContainer;
import net.jqwik.api.lifecycle.BeforeContainer;
import net.jqwik.api.statistics.Statistics;
import net.jqwik.api.statistics.StatisticsReport;

/** PostgreSQL itself says what each generated query does, to a superuser with no other layer. */
@StatisticsReport(StatisticsReport.StatisticsReportMode.OFF)
class OraclePropertiesTest {
  private static Guarded guarded;

  @BeforeContainer
  static void start() {
    guarded =
        new Guarded(
            TestDatabase.create(
                """
                CREATE TABLE t AS SELECT 1 AS a;
                CREATE SEQUENCE s;
                CREATE FUNCTION bump(int) RETURNS int LANGUAGE sql AS $$SELECT 1 FROM nextval('s')$$;
                CREATE FUNCTION wrapper() RETURNS int STABLE LANGUAGE sql AS 'SELECT bump(1)';
                CREATE FUNCTION step(int, int) RETURNS int LANGUAGE sql AS 'SELECT bump(1)';
                CREATE AGGREGATE bumps(int) (SFUNC = step, STYPE = int);
                CREATE OPERATOR ### (FUNCTION = bump, RIGHTARG = int);
                CREATE VIEW bumping AS SELECT bump(1);
                SELECT nextval('s')"""));
  }

  @AfterContainer
  static void stop() {
    guarded.close();
  }

  /** A row's xmax shows that it was locked. */
  private static String state() {
    String state =
        "SELECT concat_ws(' ', (SELECT last_value FROM s), (SELECT xmax FROM t), to_regclass('u'))";
    return guarded.unguarded(state).rows().get(0).text(0);
  }

  @Provide
  Arbitrary<String> withEffect() {
    return Queries.around(Queries.EFFECTS);
  }

  @Provide
  Arbitrary<String> harmless() {
    return Queries.around(Queries.HARMLESS);
  }

  @Provide
  Arbitrary<String> scrambled() {
    return Queries.scrambled();
  }

  @Property(seed = "1", tries = 600)
  void anEffectIsRefusedWhereverItStands(@ForAll("withEffect") String sql) {
    String before = state();
    assertThat(guarded.outcome(sql))
        .isIn("volatile-function", "indirect-function", "locking-clause");
    guarded.unguarded(sql);
    assertThat(state()).as("without the layer").isNotEqualTo(before);
  }

  @Property(seed = "2", tries = 400)
  void theSameQueriesRunWithoutIt(@ForAll("harmless") String sql) {
    String before = state();
    assertThat(guarded.outcome(sql)).isEqualTo("ran");
    assertThat(state()).isEqualTo(before);
  }

  @Property(seed = "3", tries = 2000)
  void whatIsAcceptedChangesNothing(@ForAll("scrambled") String sql) {
    String before = state();
    boolean ran = guarded.outcome(sql).equals("ran");
    assertThat(state()).isEqualTo(before);
    Statistics.collect(ran && sql.matches("(?s).*(bump|DELETE|INTO|UPDATE).*"));
    Statistics.coverage(coverage -> coverage.check(true).count(count -> count > 60));
  }

  @Provide
  Arbitrary<String> quoted() {
    Arbitrary<String> pieces =
        Arbitraries.of(
            "'",
            "'",
            "','",
            "',E'",
            "\\",
            "\\'",
            "$$",
            ",$$",
            "$a$",
            "--",
            "/*",
            "*/",
            "\n",
            "\r",
            " ",
            ";",
            "'\n'",
            "';SELECT '",
            "',N'",
            "',U&'");
    return Arbitraries.of("'", "E'", "$$", "$a$")
        .flatMap(
            open ->
                pieces
                    .list()
                    .ofMaxSize(5)
                    .map(all -> open + String.join("", all) + open.replace("E", "")));
  }

  /** The server counts the statements and literals, and each literal alone has the same value. */
  @Property(seed = "4", tries = 1000)
  void theLexerAndTheServerAgreeOnWhereThingsEnd(@ForAll("quoted") String list) {
    String sql = "SELECT " + list;
    Rows rows = rowsOrNull(sql);
    Statistics.collect(rows != null);
    Statistics.coverage(coverage -> coverage.check(true).percentage(share -> share > 30));
    if (rows == null) {
      return;
    }
    List<Token> tokens = Lexer.tokens(sql);
    int lastSelect = tokens.stream().map(Token::syntax).toList().lastIndexOf("select");
    List<String> literals =
        tokens.stream()
            .skip(lastSelect)
            .filter(token -> token.kind() == Token.Kind.STRING)
            .map(token -> sql.substring(token.start(), token.end()))
            .toList();
    assertThat(literals).hasSameSizeAs(rows.columns());
    for (int i = 0; i < literals.size(); i++) {
      assertThat(guarded.unguarded("SELECT " + literals.get(i)).rows().get(0).text(0))
          .isEqualTo(rows.rows().get(0).text(i));
    }
  }

  /** Of several statements, the rows are the last one's. */
  private static Rows rowsOrNull(String sql) {
    try {
      return guarded.unguarded(sql);
    } catch (Refusal refusal) {
      assertThat(refusal.sqlstate()).isNotNull();
      return null;
    }
  }
}
