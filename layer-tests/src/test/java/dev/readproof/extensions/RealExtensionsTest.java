package dev.readproof.extensions;

import static dev.readproof.gate.testdb.DisposablePostgres.SUPERUSER;
import static org.assertj.core.api.Assertions.assertThat;

import dev.readproof.gate.witness.Difference;
import dev.readproof.gate.witness.Witness;
import dev.readproof.support.Extensions;
import dev.readproof.support.TestDatabase;
import dev.readproof.support.TestServer;
import dev.readproof.support.TestServer.Answer;
import dev.readproof.text.Resources;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.postgresql.PGConnection;
import tools.jackson.databind.JsonNode;

/** The server as it is shipped, for a login that the audit passes, with real extensions. */
@Tag("external")
class RealExtensionsTest {
  private static final String EMIT = "pg_logical_emit_message(false, 'probe', 'x')";

  private static TestDatabase database;
  private static TestServer server;
  private static TestServer withoutAst;
  private static Connection watching;
  private static Witness witness;

  @BeforeAll
  static void serve() throws SQLException {
    database = Installed.create(Extensions.DEBIAN);
    database.execute(Resources.read(RealExtensionsTest.class, "tenants.sql"));
    String url = database.readerUrl();
    server = TestServer.serve(url, "--setting=app.tenant_id=1");
    withoutAst = TestServer.serve(url, "--setting=app.tenant_id=1", "--disable-layer=ast");
    watching = database.connect(SUPERUSER);
    witness = new Witness(watching);
  }

  @AfterAll
  static void stop() throws SQLException {
    server.close();
    withoutAst.close();
    watching.close();
    database.postgres().close();
  }

  static List<String> effects() {
    return lines("effects.txt");
  }

  static List<String> reads() {
    return lines("reads.txt");
  }

  @ParameterizedTest
  @MethodSource("effects")
  void anEffectThatPassesTheOtherLayersIsRefused(String line) throws SQLException {
    String sql = line.replace("EMIT", EMIT);
    witness.resume();
    Answer control = withoutAst.select(sql);
    assertThat(witness.look())
        .as(control.text())
        .extracting(Difference::subject)
        .contains("logical message in the WAL");

    assertRefused(server.select(sql));
    assertRefused(server.call("explain_select", "sql", sql));
    assertThat(witness.look()).isEmpty();
  }

  @Test
  void anExpressionCannotChangeTheTenant() {
    String sql =
        """
        SELECT (SELECT body FROM notes WHERE changed IS NOT NULL)
        FROM (SELECT ST_MapAlgebra(rast, 1, '8BUI', $$set_config('app.tenant_id', '2', true)::int$$)
              FROM places OFFSET 0) t(changed)""";

    assertThat(firstValue(withoutAst.select(sql))).isEqualTo("theirs");
    assertRefused(server.select(sql));
  }

  @Test
  void aQueryOfEdgesCannotEndAnotherConnection() throws SQLException {
    try (Connection other = database.connect(database.reader())) {
      String sql =
          "SELECT _pgr_bridges('SELECT roads.* FROM roads, pg_terminate_backend(%d, 5000)')"
              .formatted(other.unwrap(PGConnection.class).getBackendPID());

      assertRefused(server.select(sql));
      assertThat(other.isValid(5)).isTrue();
      withoutAst.select(sql);
      assertThat(other.isValid(5)).isFalse();
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "hll_set_defaults(4, 5, 0, 0)",
        "oracle.set_nls_sort('x')",
        "dbms_random.seed(1)",
        "hypopg_create_index('CREATE INDEX ON roads (cost)')"
      })
  void stateForTheNextCallerIsRefused(String call) {
    assertThat(server.select("SELECT " + call).error().get("layer").asString()).isEqualTo("ast");
  }

  @ParameterizedTest
  @MethodSource("reads")
  void anEverydayReadIsAnswered(String line) {
    int arrow = line.lastIndexOf(" => ");
    assertThat(firstValue(server.select(line.substring(0, arrow))))
        .isEqualTo(line.substring(arrow + " => ".length()));
  }

  @Test
  void vectorsAreSearched() {
    TestDatabase vectors =
        Extensions.PGVECTOR.database(
            """
            CREATE EXTENSION vector;
            CREATE TABLE items (id int, embedding vector(2));
            INSERT INTO items VALUES (1, '[1,0]'), (2, '[0,1]');
            CREATE INDEX ON items USING hnsw (embedding vector_cosine_ops)""");
    try (TestServer search = TestServer.serve(vectors.readerUrl())) {
      assertThat(firstValue(search.select("SELECT id FROM items ORDER BY embedding <=> '[0,2]'")))
          .isEqualTo("2");
      assertThat(firstValue(search.select("SELECT avg(embedding::halfvec)::text FROM items")))
          .isEqualTo("[0.5,0.5]");
    }
  }

  /** Allowing a function that runs SQL would let any SQL through, so no hint may advise it. */
  private static void assertRefused(Answer answer) {
    JsonNode error = answer.error();
    assertThat(error.get("layer").asString()).as(answer.text()).isEqualTo("ast");
    assertThat(error.path("hint").asString())
        .doesNotContainPattern("--allow-function \\S*(crosstab|pgr_|st_)");
  }

  private static String firstValue(Answer answer) {
    return answer.json().at("/rows/0/0").asString();
  }

  private static List<String> lines(String resource) {
    return Resources.read(RealExtensionsTest.class, resource)
        .lines()
        .filter(line -> !line.isEmpty() && !line.startsWith("#"))
        .toList();
  }
}
