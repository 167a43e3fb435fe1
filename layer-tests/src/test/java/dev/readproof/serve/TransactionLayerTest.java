package dev.readproof.serve;

import static org.assertj.core.api.Assertions.assertThat;

import dev.readproof.gate.testdb.DisposablePostgres;
import dev.readproof.support.TestDatabase;
import dev.readproof.support.TestServer;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** The transaction layer alone, for a superuser, on one connection. */
class TransactionLayerTest {
  /** Version 15 still lets a large object be written under READ ONLY. */
  private static final DisposablePostgres POSTGRES =
      DisposablePostgres.start(15, Map.of("max_prepared_transactions", "2"));

  private static final TestDatabase DATABASE =
      TestDatabase.create(
          POSTGRES,
          """
          CREATE TABLE t AS SELECT 1 AS n;
          CREATE FUNCTION run(command text) RETURNS int LANGUAGE plpgsql
            AS $$ BEGIN EXECUTE command; RETURN 1; END $$;
          CREATE FUNCTION replace_prepared() RETURNS int LANGUAGE plpgsql AS $$
            DECLARE name text;
            BEGIN
              FOR name IN SELECT p.name FROM pg_prepared_statements p LOOP
                EXECUTE format('DEALLOCATE %1$I; PREPARE %1$I AS SELECT 1', name);
              END LOOP;
              RETURN 1;
            END $$;
          CREATE FUNCTION unlocking() RETURNS text LANGUAGE sql AS $$
            SELECT name FROM pg_prepared_statements WHERE statement ~ 'unlock_all' $$""");
  private static final TestServer SERVER =
      TestServer.serve(
          DATABASE.superuserUrl(),
          "--disable-layer=ast",
          "--disable-layer=role",
          "--pool-size=1",
          "--setting=app.tenant_id=it's 7");

  @AfterAll
  static void stop() {
    SERVER.close();
    POSTGRES.close();
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '`',
      textBlock =
          """
          DELETE FROM t => read-only-transaction
          COMMIT; DELETE FROM t => single-statement
          SELECT E'a''\\''; COMMIT; DELETE FROM t --' => single-statement
          SET TRANSACTION READ WRITE => read-only-transaction
          DO $$ BEGIN COMMIT; DELETE FROM t; END $$ => read-only-transaction
          SELECT lo_from_bytea(0, 'x') => write-rolled-back
          EXPLAIN ANALYZE CREATE TABLE copy AS TABLE t => write-rolled-back
          COMMIT => not-a-query
          LISTEN news => not-a-query
          SELECT run('PREPARE left_over AS SELECT 1') => session-state
          SELECT replace_prepared() => session-state
          """)
  void refuses(String sql, String rule) {
    JsonNode error = SERVER.select(sql).error();
    assertThat(error.get("rule").asString()).as(error.toString()).isEqualTo(rule);
    assertThat(error.get("layer").asString()).isEqualTo("transaction");
    assertNothingIsLeft();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT pg_advisory_lock(1)",
        "SELECT pg_advisory_lock(1), 1 / (n - 1) FROM t",
        "SELECT run('PREPARE p AS SELECT 1'), 1 / (n - 1) FROM t",
        "SELECT replace_prepared(), 1 / (n - 1) FROM t",
        "SELECT run('DEALLOCATE ALL')",
        "SELECT run('LISTEN news')",
        "SELECT set_config('app.tenant_id', '8', false), set_config('work_mem', '9MB', false)",
        "SELECT set_config('statement_timeout', '0', false), set_config('lock_timeout', NULL, false)",
        "SELECT run('RESET ALL')",
        "SELECT run('RESET ALL'), 1 / (n - 1) FROM t",
        "RESET ALL",
        "PREPARE p AS DELETE FROM t",
        "pRePaRe TRANSACTION 'kept'",
        ";/* a */ PREPARE -- b\n TRANSACTION E'kept';",
        "DECLARE c CURSOR WITH HOLD FOR SELECT 1",
        "COPY t TO STDOUT"
      })
  void handsTheNextCallACleanConnection(String sql) {
    SERVER.select(sql);
    assertNothingIsLeft();
  }

  /** The second replaces it with a statement that would remove itself, and so leave no trace. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "DEALLOCATE %1$I",
        "DEALLOCATE %1$I; PREPARE %1$I AS SELECT run(''DEALLOCATE %1$I'')"
      })
  void releasesTheLockOfAQueryThatTampersWithTheStatementForThat(String tampering) {
    assertNothingIsLeft();
    JsonNode before = SERVER.select("SELECT pg_backend_pid(), unlocking()").json().at("/rows/0");
    assertThat(before.get(1).asString()).startsWith("readproof_");

    SERVER.select("SELECT pg_advisory_lock(1), run(format('" + tampering + "', unlocking()))");

    assertThat(DATABASE.value("SELECT count(*) FROM pg_locks WHERE locktype = 'advisory'"))
        .isEqualTo("0");
    assertThat(SERVER.select("SELECT pg_backend_pid()").json().at("/rows/0/0"))
        .isNotEqualTo(before.get(0));
  }

  private static void assertNothingIsLeft() {
    assertThat(
            SERVER
                .select(
                    """
                    SELECT current_setting('transaction_read_only'), current_setting('app.tenant_id'),
                      current_setting('work_mem'), current_setting('statement_timeout'),
                      current_setting('lock_timeout'),
                      (SELECT count(*) FROM pg_prepared_statements WHERE from_sql)
                      + (SELECT count(*) FROM pg_listening_channels())
                      + (SELECT count(*) FROM pg_cursors WHERE is_holdable)
                      + (SELECT count(*) FROM pg_locks WHERE locktype = 'advisory')""")
                .json()
                .get("rows"))
        .hasToString("[[\"on\",\"it's 7\",\"4MB\",\"5s\",\"2s\",0]]");
    assertThat(
            DATABASE.value(
                """
                SELECT concat_ws(' ', (SELECT count(*) FROM t), to_regclass('copy'),
                  (SELECT count(*) FROM pg_largeobject_metadata),
                  (SELECT count(*) FROM pg_prepared_xacts))"""))
        .isEqualTo("1 0 0");
  }

  @Test
  void writesNoSnapshotFileForAReadThatHoldsTheWordPrepare() {
    String files = "SELECT count(*) FROM pg_ls_dir('pg_snapshots') WHERE 'prepared' <> 'prepare'";
    assertThat(SERVER.select(files).json().get("rows")).hasToString("[[0]]");
  }

  @Test
  void saysWhichLayersAreOff() {
    assertThat(SERVER.stderr()).contains("disabled layers: ast, role");
    assertThat(SERVER.initialize("2025-06-18").get("instructions").asString())
        .contains("disabled layers: ast, role");
  }
}
