package dev.readproof.rows;

import static org.assertj.core.api.Assertions.assertThat;

import dev.readproof.support.TestDatabase;
import dev.readproof.support.TestServer;
import dev.readproof.text.Resources;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** No number in a plan depends on rows or columns that the login cannot see. */
class HiddenRowsTest {
  /** Without the server, the plan of each counts the 5,990 rows that are hidden. */
  private static final List<String> HIDING =
      List.of(
          "TABLE mail",
          "TABLE parted",
          "TABLE owners_view",
          "SELECT * FROM inlined()",
          "SELECT * FROM allowed()",
          "TABLE common",
          "SELECT id FROM wards");

  /** The role layer would not serve a login that can run a SECURITY DEFINER function. */
  private static final String[] OPTIONS = {"--allow-function=allowed", "--disable-layer=role"};

  private static TestDatabase database;
  private static TestServer server;

  @BeforeAll
  static void serve() {
    database = create(TestDatabase.MAJOR);
    server = TestServer.serve(database.readerUrl(), OPTIONS);
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  private static TestDatabase create(int major) {
    TestDatabase created =
        TestDatabase.create(major, Resources.read(HiddenRowsTest.class, "hidden.sql"));
    created.execute(
        """
        REVOKE SELECT ON parted_0, patients, wards, wards_flu, wards_rare, unlisted FROM %1$s;
        GRANT SELECT (id) ON patients, wards TO %1$s"""
            .formatted(created.reader()));
    return created;
  }

  @Test
  void plansOfHiddenDataHaveNoNumbers() throws SQLException {
    assertWithheld(database, server);
  }

  @Tag("external")
  @ParameterizedTest
  @ValueSource(ints = {13, 14, 15, 16, 17, 19})
  void onOtherVersions(int major) throws SQLException {
    TestDatabase other = create(major);
    try (TestServer serving = TestServer.serve(other.readerUrl(), OPTIONS)) {
      assertWithheld(other, serving);
    }
  }

  private static void assertWithheld(TestDatabase target, TestServer serving) throws SQLException {
    for (String sql : HIDING) {
      assertThat(direct(target, "EXPLAIN ANALYZE " + sql)).as("control: " + sql).contains("5990");
      assertThat(rule(serving, "EXPLAIN ANALYZE " + sql)).as(sql).isEqualTo("plan-numbers");
      assertShapeOnly(serving, sql);
    }
    for (String open : List.of("SELECT id FROM patients", "TABLE listed", "TABLE low_ids")) {
      assertThat(serving.select("EXPLAIN ANALYZE " + open).json().toString()).contains("actual");
      assertThat(explain(serving, open, true).at("/plan/0").asString()).contains("actual=");
    }
  }

  @Tag("external")
  @ParameterizedTest
  @ValueSource(strings = {"ast", "transaction", "ast transaction"})
  void explainSelectNeedsNoOneLayer(String off) {
    String[] options = ("role " + off).replaceAll("\\w+", "--disable-layer=$0").split(" ", -1);
    try (TestServer fewer = TestServer.serve(database.readerUrl(), options)) {
      HIDING.forEach(sql -> assertShapeOnly(fewer, sql));
      if (off.equals("ast")) {
        // This plan names no table, but the transaction's locks do.
        assertThat(explain(fewer, "SELECT counted()", true).toString()).doesNotContain("actual=");
      }
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "EXPLAIN TABLE mail",
        "explain verbose TABLE mail",
        "EXPLAIN (FORMAT JSON) TABLE mail",
        "EXPLAIN (COSTS OFF, COSTS) TABLE mail",
        "EXPLAIN (COSTS OFF, \"analyze\") TABLE mail",
        "EXPLAIN (COSTS OFF, ANALYZE, TIMING OFF) TABLE mail",
        "EXPLAIN (SELECT false, costs off FROM mail AS m (costs))",
        "EXPLAIN ANALYZE SELECT FROM pg_stats WHERE tablename = 'mail' AND n_distinct = 2"
      })
  void runSelectRefusesEachFormWithNumbers(String sql) throws SQLException {
    assertThat(direct(database, sql)).containsIgnoringCase("rows");
    assertThat(rule(server, sql)).isEqualTo("plan-numbers");
  }

  @Test
  void thePagesThatADefinerReadsAreNotCounted() throws SQLException {
    String sql = "EXPLAIN (ANALYZE, BUFFERS) SELECT first_flu()";
    assertThat(direct(database, sql)).contains("Buffers: shared");
    assertThat(rule(server, sql)).isEqualTo("plan-numbers");
  }

  @Test
  void runSelectGivesTheShape() {
    String sql = "EXPLAIN (ANALYZE false, COSTS OFF, FORMAT YAML) TABLE mail";
    assertThat(server.select(sql).json().get("rows").toString())
        .contains("Seq Scan")
        .doesNotContain("Rows");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "pg_stat_get_xact_tuples_returned('mail'::regclass)",
        "(SELECT seq_tup_read FROM pg_stat_xact_user_tables WHERE relid = 'mail'::regclass)"
      })
  void theTransactionsCountersAreRefused(String counter) throws SQLException {
    String sql = "SELECT count(*), " + counter + " FROM mail";
    assertThat(direct(database, "SELECT c::text FROM (" + sql + ") c")).contains("(10,6000)");
    assertThat(rule(server, sql)).isEqualTo("transaction-counters");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          WHERE address >= 'a'         | (tenant, address)
          WHERE lower(address) = 'a'   | (tenant)
          WHERE size = 1               | (tenant)
          ORDER BY id LIMIT 3          | (tenant, id)""")
  void advisesOnlyAnIndexThatAPolicyLetsThePlannerUse(String clause, String keys) {
    JsonNode reply = explain(server, "SELECT * FROM mail " + clause, true);
    assertThat(reply.at("/findings/0/fix").asString()).endsWith("public.mail " + keys + ";");
    assertThat(reply.get("findings").toString()).doesNotContainPattern("\\d");
  }

  @Tag("external")
  @Test
  void leavesOutTheNumberOfWorkers() throws SQLException {
    TestDatabase parallel = create(TestDatabase.MAJOR);
    for (String setting : List.of("parallel_setup_cost", "min_parallel_table_scan_size")) {
      parallel.execute("ALTER ROLE " + parallel.reader() + " SET " + setting + " = 0");
    }
    assertThat(direct(parallel, "EXPLAIN (COSTS OFF) TABLE mail")).contains("Workers Planned");
    try (TestServer serving = TestServer.serve(parallel.readerUrl(), OPTIONS)) {
      assertThat(explain(serving, "TABLE mail", false).at("/plan/0").asString())
          .isEqualTo("Gather");
    }
  }

  private static void assertShapeOnly(TestServer serving, String sql) {
    for (boolean analyze : new boolean[] {false, true}) {
      JsonNode reply = explain(serving, sql, analyze);
      assertThat(reply.get("plan").toString()).as(sql).contains("Seq Scan on ");
      assertThat(reply.toString()).as(sql).doesNotContainPattern("\\d\\d|cost=|rows=|_ms");
      assertThat(reply.at("/notes/0").asString()).as(sql).contains("no costs, rows or times");
    }
  }

  private static JsonNode explain(TestServer serving, String sql, boolean analyze) {
    return serving.call("explain_select", "sql", sql, "analyze", analyze).json();
  }

  private static String rule(TestServer serving, String sql) {
    return serving.select(sql).error().get("rule").asString();
  }

  /** The first column of all rows, on a plain connection of the same login. */
  private static String direct(TestDatabase target, String sql) throws SQLException {
    try (Connection connection = target.connect(target.reader());
        Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery(sql)) {
      StringBuilder text = new StringBuilder();
      while (rows.next()) {
        text.append(rows.getString(1)).append('\n');
      }
      return text.toString();
    }
  }
}
