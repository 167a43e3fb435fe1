package dev.readproof.ast;

import static org.assertj.core.api.Assertions.assertThat;

import dev.readproof.support.TestDatabase;
import dev.readproof.support.TestServer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** An application's functions that only read are served, whatever else shares their names. */
class OwnFunctionsTest {
  private static final TestDatabase DATABASE =
      TestDatabase.create(
          """
          CREATE EXTENSION tablefunc;
          CREATE TABLE accounts AS SELECT 1 AS id, 'pro' AS plan;
          CREATE TABLE orders AS SELECT 1 AS id, 100.0 AS total, true AS archive;
          CREATE TABLE journal (line text);
          CREATE FUNCTION twice(n int) RETURNS int LANGUAGE sql AS 'SELECT n * 2';
          CREATE FUNCTION archive(int) RETURNS void LANGUAGE sql AS 'DELETE FROM orders';
          CREATE FUNCTION archive(orders) RETURNS void LANGUAGE sql AS 'DELETE FROM orders';
          CREATE FUNCTION log(text) RETURNS void LANGUAGE sql AS 'INSERT INTO journal VALUES ($1)';
          CREATE FUNCTION digits() RETURNS int LANGUAGE plpgsql AS $$
            BEGIN RETURN (SELECT log(total) FROM orders o WHERE o.archive); END $$;
          CREATE FUNCTION is_pro() RETURNS bool LANGUAGE sql SET search_path = public, tap
            AS $$ SELECT a.plan = 'pro' AND length(plan) = 3 FROM accounts a $$;
          ALTER TABLE orders ENABLE ROW LEVEL SECURITY;
          CREATE POLICY paying ON orders USING (is_pro());
          CREATE VIEW pivot AS SELECT * FROM crosstab('SELECT id, 1, id FROM orders') AS t (a int, b int)""");

  static {
    // Made after the reader was given its schemas.
    DATABASE.execute(
        """
        CREATE SCHEMA tap;
        CREATE FUNCTION tap.plan(int) RETURNS void LANGUAGE sql AS 'CREATE TEMP TABLE results ()';
        CREATE FUNCTION tap.length(text, int = 1) RETURNS void LANGUAGE sql AS 'NOTIFY tested';
        CREATE FUNCTION tap.random() RETURNS void LANGUAGE sql AS 'NOTIFY tested'""");
  }

  private static final TestServer SERVER = TestServer.serve(DATABASE.readerUrl());

  @AfterAll
  static void stop() {
    SERVER.close();
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '`',
      textBlock =
          """
          SELECT twice(2) => [[4]]
          SELECT id FROM orders ORDER BY random() => [[1]]
          SELECT digits() => [[2]]
          SELECT log(total)::int, o.archive FROM orders o => [[2,true]]
          TABLE pivot => [[1,1]]
          SELECT * FROM crosstab($$SELECT id, 1, twice(id) FROM orders$$) AS t (a int, b int) => [[1,2]]
          """)
  void serves(String sql, String rows) {
    assertThat(SERVER.select(sql).json().get("rows")).hasToString(rows);
  }

  @Test
  void refusesTheNamesakeWhereItCouldBeChosen() {
    assertThat(SERVER.select("SELECT log(plan) FROM accounts").error().toString())
        .contains("public.log changes or locks data")
        .doesNotContain("--allow-function");
  }

  @Test
  void allowingAFunctionThatRunsSqlOpensNoDoor() {
    String sql =
        "SELECT * FROM crosstab('SELECT 1, 1, 1 FROM pg_advisory_lock(1)') AS t (a int, b int)";
    try (TestServer server = TestServer.serve(DATABASE.readerUrl(), "--allow-function=crosstab")) {
      assertThat(server.select(sql).error().get("rule").asString())
          .isEqualTo("side-effect-function");
    }
  }
}
