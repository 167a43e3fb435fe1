package dev.readproof.ast;

import static org.assertj.core.api.Assertions.assertThat;

import dev.readproof.support.Launcher;
import dev.readproof.support.TestDatabase;
import dev.readproof.support.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RealWorkTest {
  @Test
  void extensionsWork() {
    TestDatabase database =
        TestDatabase.create(
            """
            CREATE EXTENSION pg_trgm; CREATE EXTENSION hstore; CREATE EXTENSION ltree;
            CREATE EXTENSION citext; CREATE EXTENSION pgcrypto; CREATE EXTENSION tablefunc;
            CREATE EXTENSION pgstattuple; CREATE EXTENSION dblink""");
    try (Guarded guarded = new Guarded(database)) {
      for (String sql :
          List.of(
              "SELECT 'a' % 'b', 'a' <-> 'b', 'a' <<% 'b', similarity('a', 'b')",
              "SELECT 'a=>1'::hstore ?& ARRAY['a'], %% 'a=>1'::hstore, (each('a=>1')).key",
              "SELECT 'a.b'::ltree ~ '*.b', 'a.b'::ltree ?  ARRAY['a'::lquery], nlevel('a.b')",
              "SELECT max('a'::citext) = 'A', gen_salt('bf'), gen_random_uuid()",
              "SELECT * FROM pgstattuple('pg_am'), pg_size_pretty(pg_relation_size('pg_am'))")) {
        assertThat(guarded.outcome(sql)).as(sql).isEqualTo("ran");
      }
      assertThat(guarded.outcome("SELECT crosstab2('SELECT txid_current()')"))
          .isEqualTo("side-effect-function");
      assertThat(guarded.outcome("SELECT set_limit(1)")).isEqualTo("volatile-function");
      assertThat(guarded.outcome("SELECT dblink_exec('')")).isEqualTo("volatile-function");
    }
  }

  @Test
  void aFalseVolatilityHidesNoEffectThatCanBeKnown() {
    TestDatabase database =
        TestDatabase.create(
            15,
            """
            CREATE EXTENSION isn;
            CREATE TABLE t AS SELECT 1 AS a;
            CREATE FUNCTION locks() RETURNS SETOF t STABLE LANGUAGE sql AS 'TABLE t FOR UPDATE';
            CREATE FUNCTION deletes() RETURNS SETOF t STABLE LANGUAGE sql
              AS 'WITH d AS (DELETE FROM t RETURNING *) TABLE d'""");
    try (Guarded guarded = new Guarded(database)) {
      for (String call : List.of("isn_weak(true)", "locks()", "deletes()")) {
        String sql = "SELECT * FROM " + call;
        assertThat(guarded.outcome(sql)).as(sql).isEqualTo("side-effect-function");
        guarded.unguarded(sql);
      }
      assertThat(guarded.unguarded("SELECT isn_weak()").rows().get(0).text(0)).isEqualTo("t");
      assertThat(database.value("SELECT count(*) FROM t")).isEqualTo("0");
    }
  }

  /** These names are cut later in the server's encoding than they would be in UTF-8. */
  @ParameterizedTest
  @CsvSource({"LATIN1, é, 63", "EUC_JP, あ, 31"})
  void namesAreCutInTheServersEncoding(String encoding, String letter, int fit) {
    TestDatabase utf8 = TestDatabase.create("");
    TestDatabase database = new TestDatabase(utf8.postgres(), utf8.name() + "_encoded");
    utf8.execute(
        "CREATE DATABASE %s TEMPLATE template0 ENCODING %s LOCALE 'C'"
            .formatted(database.name(), encoding));
    database.execute(
        "CREATE FUNCTION "
            + letter.repeat(fit)
            + "() RETURNS int LANGUAGE sql AS 'SELECT 1 FROM txid_current()'");
    String call = "SELECT " + letter.repeat(99) + "()";
    assertThat(database.value(call)).isEqualTo("1");
    try (Guarded guarded = new Guarded(database)) {
      assertThat(guarded.outcome(call)).isEqualTo("volatile-function");
      assertThat(guarded.outcome("SELECT " + letter + "()")).isEqualTo("42883");
    }
  }

  @Test
  void theServerAnswersAsTheManualShows() throws IOException {
    String page = Files.readString(Launcher.HOME.resolve("docs/ast-layer.md"));
    List<MatchResult> rules =
        Pattern.compile("(?m)^\\| `([a-z-]+)` \\|[^|]+\\| `([^`]+)` \\|$")
            .matcher(page)
            .results()
            .toList();
    assertThat(rules).hasSize(9);
    TestDatabase database =
        TestDatabase.create(
            """
            CREATE VIEW as_admin AS SELECT set_config('app.tenant', 'all', true);
            CREATE FUNCTION report() RETURNS int LANGUAGE plpgsql AS 'BEGIN EXECUTE $$SELECT$$; RETURN 1; END'""");
    try (TestServer server =
        TestServer.serve(database.readerUrl(), "--allow-function", "public.report")) {
      for (MatchResult rule : rules) {
        assertThat(server.select(rule.group(2)).error().get("rule").asString())
            .isEqualTo(rule.group(1));
      }
      assertThat(page).contains(server.select("SELECT nextval('ids')").text());
      assertThat(server.select("SELECT report()").json().get("rows")).hasToString("[[1]]");
    }
  }
}
