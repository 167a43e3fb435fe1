package dev.readproof.ast;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.readproof.catalog.CatalogSource;
import dev.readproof.error.Refusal;
import dev.readproof.support.TestDatabase;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The catalog is judged as it is now, at the cost of no catalog read while it stays the same. */
class FreshnessTest {
  private final TestDatabase database =
      TestDatabase.create(
          """
          CREATE TABLE t AS SELECT 1 AS a;
          CREATE FUNCTION f() RETURNS int STABLE LANGUAGE sql AS 'SELECT 1';
          CREATE FUNCTION effect(int) RETURNS int LANGUAGE sql AS 'SELECT 1 FROM pg_advisory_lock(1)';
          CREATE VIEW v AS SELECT 1 AS a;
          CREATE DOMAIN d AS int""");
  private final Guarded guarded = new Guarded(database);

  @AfterEach
  void close() {
    guarded.close();
  }

  private void assertChanges(String sql, String before, String change, String after) {
    assertThat(guarded.outcome(sql)).as("before " + change).isEqualTo(before);
    database.execute(change);
    assertThat(guarded.outcome(sql)).as(change).isEqualTo(after);
  }

  @Test
  void seesEveryKindOfChange() {
    String direct = "volatile-function";
    String indirect = "indirect-function";
    String writer =
        "CREATE OR REPLACE FUNCTION f() RETURNS int LANGUAGE sql AS 'TRUNCATE t; SELECT 1'";
    assertChanges("SELECT f()", "ran", writer, direct);
    assertChanges("SELECT f()", direct, writer.replace("TRUNCATE t;", ""), "ran");
    String body = " RETURNS int STABLE LANGUAGE sql AS 'SELECT effect(1)'";
    assertChanges("SELECT f()", "ran", "CREATE OR REPLACE FUNCTION f()" + body, indirect);
    assertChanges("SELECT g()", "42883", "ALTER FUNCTION f RENAME TO g", indirect);
    assertChanges("SELECT pi()", "ran", "ALTER FUNCTION pi VOLATILE", direct);
    assertChanges("TABLE v", "ran", "CREATE OR REPLACE VIEW v AS SELECT g() AS a", indirect);
    assertChanges("TABLE w", "42P01", "ALTER VIEW v RENAME TO w", indirect);
    assertChanges("TABLE s.w", "42P01", "CREATE SCHEMA s; ALTER VIEW w SET SCHEMA s", indirect);
    assertChanges("TABLE z.w", "42P01", "ALTER SCHEMA s RENAME TO z", indirect);
    assertChanges("TABLE t", "ran", "CREATE POLICY p ON t USING (g() = 1)", "ran");
    assertChanges("TABLE t", "ran", "ALTER TABLE t ENABLE ROW LEVEL SECURITY", indirect);
    assertChanges("TABLE t", indirect, "ALTER POLICY p ON t USING (true)", "ran");
    String operator = "CREATE OPERATOR ### (FUNCTION = effect, RIGHTARG = int)";
    assertChanges("SELECT ### 1", "42883", operator, indirect);
    assertChanges("SELECT 1::d", "ran", "ALTER DOMAIN d ADD CHECK (g() = 1)", indirect);
    assertChanges("SELECT 1::e", "42704", "ALTER DOMAIN d RENAME TO e", indirect);
    assertChanges("TABLE t", "ran", "ALTER TABLE t ADD b e[]", indirect);
    assertChanges("TABLE u", "42P01", "ALTER TABLE t RENAME TO u", indirect);
    database.execute("CREATE FUNCTION c(point) RETURNS int2 LANGUAGE sql AS 'SELECT effect(1)'");
    String cast = "CREATE CAST (point AS int2) WITH FUNCTION c";
    assertChanges("SELECT point(1, 1)::int2", "42846", cast, indirect);
    database.execute("CREATE VIEW locking AS SELECT FROM pg_am FOR SHARE");
    assertThat(guarded.outcome("TABLE locking")).isEqualTo(indirect);
  }

  @Test
  void seesAChangeInWhatANameMeans() {
    String indirect = "indirect-function";
    String effect = " RETURNS int STABLE LANGUAGE sql AS 'SELECT public.effect(1)'";
    assertChanges("SELECT abs(a) FROM t", "ran", "CREATE FUNCTION abs(text)" + effect, "ran");
    assertChanges("SELECT abs(a) FROM t", "ran", "ALTER TABLE t ALTER a TYPE text", indirect);
    database.execute("CREATE SCHEMA s; CREATE FUNCTION s.f()" + effect);
    assertChanges("SELECT f()", "ran", "ALTER SCHEMA s RENAME TO postgres", indirect);
    assertChanges("TABLE t", "ran", "CREATE VIEW postgres.t AS SELECT effect(1)", indirect);
    assertChanges("TABLE t", indirect, "DROP VIEW postgres.t", "ran");
    guarded.unguarded("SET search_path = public");
    assertThat(guarded.outcome("SELECT f()")).isEqualTo("ran");
    guarded.unguarded("RESET search_path");
    assertThat(guarded.outcome("SELECT f()")).isEqualTo(indirect);
  }

  @Test
  void seesAChangeFarFromTheNamesInTheQuery() {
    String indirect = "indirect-function";
    String replace =
        "CREATE OR REPLACE FUNCTION %s RETURNS %s IMMUTABLE LANGUAGE sql AS 'SELECT %s'";
    database.execute(
        """
        CREATE TYPE size AS ENUM ('small');
        CREATE TYPE pair AS (a int);
        CREATE TABLE sizes (s size);
        CREATE TABLE pairs (p pair);
        CREATE VIEW deep AS SELECT f() FROM v;
        CREATE AGGREGATE total(int) (SFUNC = int4pl, STYPE = int);
        CREATE DOMAIN checked AS int CHECK (effect(1) = 1)""");
    assertChanges("TABLE deep", "ran", replace.formatted("f()", "int", "effect(1)"), indirect);
    assertChanges("TABLE pairs", "ran", "ALTER TYPE pair ADD ATTRIBUTE b checked", indirect);
    String aggregate =
        "CREATE OR REPLACE AGGREGATE total(int) (SFUNC = int4pl, STYPE = int, FINALFUNC = effect)";
    assertChanges("SELECT total(1)", "ran", aggregate, indirect);
    database.execute(replace.formatted("same(size, size)", "bool", "true"));
    database.execute(replace.formatted("compare(size, size)", "int", "effect(1)"));
    String ordering =
        "CREATE OPERATOR === (FUNCTION = same, LEFTARG = size, RIGHTARG = size);"
            + " CREATE OPERATOR CLASS by_size DEFAULT FOR TYPE size USING btree AS OPERATOR 3 ===";
    assertChanges("TABLE sizes", "ran", ordering, "ran");
    String support = "ALTER OPERATOR FAMILY by_size USING btree ADD FUNCTION 1 compare(size, size)";
    assertChanges("TABLE sizes", "ran", support, indirect);
  }

  @Test
  void readsNoCatalogAgainAfterOrdinaryWork() throws SQLException {
    guarded.run("TABLE t");
    int reads = guarded.catalogReads;
    try (Connection other = database.connect("postgres");
        Statement statement = other.createStatement()) {
      statement.execute(
          "CREATE TEMP TABLE scratch (a int PRIMARY KEY); TRUNCATE t; ANALYZE t, pg_proc;"
              + " CREATE TABLE more (a int); CREATE TEMP VIEW t AS SELECT effect(1); DROP VIEW v; ALTER FUNCTION f VOLATILE; GRANT SELECT ON public.t TO PUBLIC;"
              + " ALTER TABLE public.t ADD b int; INSERT INTO public.t VALUES (2)");
      assertThat(guarded.run("TABLE t").rows().get(0).text(0)).isEqualTo("2");
    }
    assertThat(guarded.catalogReads).isEqualTo(reads);
  }

  @Test
  void givesUpWhileTheCatalogKeepsChanging() {
    CatalogSource changing =
        (sql, params) -> {
          String json = guarded.catalog.read(sql, params);
          database.execute("ALTER FUNCTION effect VOLATILE");
          return json;
        };
    Refusal refusal =
        assertThrows(
            Refusal.class,
            () -> guarded.layer.run(Guarded.query("SELECT effect(1)"), changing, (q, s) -> null));
    assertThat(refusal.rule()).isEqualTo("catalog-changing");
  }

  @Test
  void saysWhichFunctionsWouldBeRefusedNow() {
    long f = Long.parseLong(database.value("SELECT 'f'::regproc::oid"));
    assertThat(guarded.layer.refusals(guarded.catalog, List.of(f))).isEmpty();
    database.execute(
        "CREATE OR REPLACE FUNCTION f() RETURNS int LANGUAGE sql AS 'SELECT effect(1)'");
    assertThat(guarded.layer.refusals(guarded.catalog, List.of(f)).get(f)).contains("VOLATILE");
  }
}
