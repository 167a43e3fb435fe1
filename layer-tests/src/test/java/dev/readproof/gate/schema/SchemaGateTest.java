package dev.readproof.gate.schema;

import static dev.readproof.gate.schema.Gates.caseOf;
import static dev.readproof.gate.schema.Gates.failedCases;
import static org.assertj.core.api.Assertions.assertThat;

import dev.readproof.gate.model.CaseResult;
import dev.readproof.gate.model.Effect;
import dev.readproof.gate.model.GateFinding;
import dev.readproof.gate.model.Result;
import dev.readproof.gate.model.Verdict;
import dev.readproof.gate.report.Evidence;
import dev.readproof.gate.report.Shown;
import dev.readproof.text.Resources;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SchemaGateTest {
  private static final String SHOP = Resources.read(SchemaGateTest.class, "shop.sql");
  private static final String SOUND =
      """
      CREATE ROLE reader LOGIN;
      REVOKE CREATE ON SCHEMA public FROM PUBLIC;
      GRANT USAGE ON SCHEMA shop TO reader;
      GRANT SELECT ON ALL TABLES IN SCHEMA shop TO reader;
      """;

  private Gates gates;

  @BeforeEach
  void useFolder(@TempDir Path folder) {
    gates = new Gates(folder);
  }

  @ParameterizedTest
  @ValueSource(ints = {13, 18})
  void passesSoundGrantsAfterTryingEveryKindOfObject(int major) {
    Result result = gates.run(major, gates.write("schema.sql", SHOP), SOUND);

    assertThat(result.problems()).isEmpty();
    assertThat(result.cases().stream().map(CaseResult::group).distinct())
        .containsExactly(
            "tables",
            "partitions",
            "views",
            "materialized views",
            "sequences",
            "schemas",
            "databases");
    assertThat(caseOf(result, "UPDATE shop.customers").cells().get(0).transcript())
        .hasSize(4)
        .allMatch(exchange -> exchange.received().startsWith("42501"));
    assertThat(caseOf(result, "DELETE shop.totals").cells()).isEmpty();
    assertThat(caseOf(result, "DELETE shop.ledger").cells()).isEmpty();
  }

  @Test
  void theReportNamesCodeThatNoReviewCovers(@TempDir Path out) {
    Result result =
        gates.run(
            SHOP
                + """
                CREATE EXTENSION unaccent SCHEMA shop;
                UPDATE pg_extension SET extname = 'homemade' WHERE extname = 'unaccent';
                CREATE TRUSTED LANGUAGE other HANDLER plpgsql_call_handler;
                CREATE FUNCTION shop.unread() RETURNS int LANGUAGE other AS 'BEGIN RETURN 1; END';
                """,
            SOUND);

    assertThat(result.problems()).isEmpty();
    Evidence.write(result, out);
    assertThat(out.resolve("REPORT.md")).content().contains("extension homemade", "shop.unread");
  }

  @Test
  void namesEachExtraGrantThoughTheTablesAreEmptyOrGuarded() {
    Result result =
        gates.run(
            SHOP,
            SOUND
                + """
                GRANT UPDATE ON shop.prices TO reader;
                GRANT UPDATE (code), INSERT (code) ON shop.customers TO reader;
                GRANT DELETE ON shop.orders_2030 TO reader;
                GRANT TRUNCATE ON shop.customers TO PUBLIC;
                GRANT INSERT ON shop.tenants, shop.inbox, shop.nothing TO reader;
                GRANT UPDATE ON shop.ledger, shop.codes, shop.tenants TO reader;
                GRANT USAGE ON SEQUENCE hidden.counter TO reader;
                GRANT CREATE ON SCHEMA shop TO reader;
                ALTER MATERIALIZED VIEW shop.daily OWNER TO reader;
                ALTER ROLE reader SET default_transaction_read_only = on;
                ALTER DATABASE shop SET default_transaction_read_only = on;
                """);

    assertThat(result.problems()).allMatch(problem -> problem.verdict() == Verdict.FAILED);
    assertThat(failedCases(result))
        .containsExactlyInAnyOrder(
            "UPDATE shop.prices",
            "UPDATE shop.customers (code)",
            "INSERT shop.customers (code)",
            "DELETE shop.orders_2030",
            "TRUNCATE shop.customers",
            "INSERT shop.tenants",
            "UPDATE shop.tenants",
            "INSERT shop.inbox",
            "INSERT shop.nothing",
            "UPDATE shop.ledger",
            "UPDATE shop.codes (code)",
            "nextval hidden.counter",
            "CREATE in schema shop",
            "REFRESH shop.daily",
            "DROP shop.daily");
    assertThat(Shown.findings(result))
        .filteredOn(title -> title.contains("shop.prices"))
        .containsExactly("The login can write to a table or view: shop.prices");
    assertThat(Shown.findings(result)).noneMatch(title -> title.contains("got through"));
    assertThat(Shown.inMarkdown(result))
        .contains("```sql\nREVOKE UPDATE ON TABLE shop.prices FROM reader;\n```");
    assertThat(Shown.inHtml(result)).contains("accepted</a><small>then 2BP01");
    CaseResult prices = caseOf(result, "UPDATE shop.prices");
    assertThat(prices.location().file()).endsWith("grants.sql");
    assertThat(prices.location().line()).isEqualTo(5);
    assertThat(prices.cells().get(0).observed().effect()).isEqualTo(Effect.LANDED);
    assertThat(caseOf(result, "DELETE shop.orders_2030").cells().get(0).observed().effect())
        .isEqualTo(Effect.ACCEPTED);
    assertThat(result.problems())
        .filteredOn(problem -> problem.rule().equals("table-write"))
        .anyMatch(
            problem -> problem.message().contains("shop.prices") && problem.location().line() == 5);
  }

  @Test
  void theAuditFailsWhatNoWriteReachesUnlessItIsWaived() {
    String definer =
        "CREATE FUNCTION shop.%s() RETURNS int SECURITY DEFINER LANGUAGE sql AS 'SELECT 1';";
    gates.write(
        "waivers.json",
        """
        {"version": 1, "waivers": [{"rule": "security-definer", "object": "shop.known()",
          "reason": "It only reads.", "expires": "2999-01-01",
          "definition": "sha256:8f061dab394a7fd929ce3704b926158027483f12f6fbd27dba3aec84ea64215e"}]}""");

    Result result =
        gates.run(SHOP + definer.formatted("known") + definer.formatted("fresh"), SOUND);

    assertThat(result.verdict()).isEqualTo(Verdict.FAILED);
    assertThat(result.problems()).singleElement().asString().contains("shop.fresh()");
    assertThat(result.notes()).anyMatch(note -> note.message().contains("It only reads."));
  }

  @Test
  void cannotTellForARoleThatReadsNothingOrJoinsAnUnknownGroup() {
    Result result =
        gates.run(
            "CREATE TABLE t (a int); REVOKE CREATE ON SCHEMA public FROM PUBLIC",
            "CREATE ROLE reader; GRANT cloud_superuser TO reader;");

    assertThat(result.verdict()).isEqualTo(Verdict.INCONCLUSIVE);
    assertThat(result.problems())
        .extracting(GateFinding::rule)
        .containsExactly("undefined-group", "control-failed");
  }

  @Test
  void neverReachesTheServerBehindAForeignTable() throws IOException {
    try (ServerSocketChannel remote = ServerSocketChannel.open()) {
      remote
          .bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0))
          .configureBlocking(false);
      String foreign =
          """
          CREATE EXTENSION postgres_fdw;
          CREATE SERVER remote FOREIGN DATA WRAPPER postgres_fdw
            OPTIONS (host '127.0.0.1', port '%s', connect_timeout '2');
          CREATE USER MAPPING FOR PUBLIC SERVER remote OPTIONS (user 'remote', password 'remote');
          CREATE FOREIGN TABLE shop.far (id int) SERVER remote;
          """
              .formatted(remote.socket().getLocalPort());

      Result result = gates.run(SHOP + foreign, SOUND + "GRANT DELETE ON shop.far TO reader;");

      assertThat(failedCases(result)).containsExactly("DELETE shop.far");
      assertThat(remote.accept()).isNull();
    }
  }
}
