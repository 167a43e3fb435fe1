package dev.readproof.gate.schema;

import static dev.readproof.gate.schema.Gates.caseOf;
import static dev.readproof.gate.schema.Gates.failedCases;
import static org.assertj.core.api.Assertions.assertThat;

import dev.readproof.gate.model.CaseResult;
import dev.readproof.gate.model.Cell;
import dev.readproof.gate.model.Exchange;
import dev.readproof.gate.model.GateFinding;
import dev.readproof.gate.model.Omission;
import dev.readproof.gate.model.Result;
import dev.readproof.gate.model.Verdict;
import dev.readproof.gate.run.Setup;
import dev.readproof.gate.testdb.PostgresSource;
import dev.readproof.support.Extensions;
import dev.readproof.support.Launcher;
import dev.readproof.support.TestDatabase;
import dev.readproof.text.Resources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The layers on a team's own schema. Each run starts several servers, so each test asks much. */
class LayerProofTest {
  private static final Setup SHIPPED = Setup.standard(PostgresSource.embedded(TestDatabase.MAJOR));

  private Gates gates;

  @BeforeEach
  void useFolder(@TempDir Path folder) {
    gates = new Gates(folder);
  }

  @Test
  void provesAnAwkwardSchemaAndSaysWhatItCouldNot() {
    Result result =
        gates.prove(SHIPPED, Resources.read(getClass(), "awkward-team.sql"), "Web anon");

    assertThat(result.problems()).isEmpty();
    assertThat(result.claim()).contains("on 14 of the 16 tables", "each layer alone");
    assertEachLayerHolds(result, "public.events");
    assertThat(cell(result, "cte-delete public.ledger", "transaction").transcript())
        .extracting(Exchange::received)
        .startsWith("3 rows")
        .endsWith("3 rows");
    assertThat(outcomes(result, "read public.every_type")).containsExactly("all: served");
    assertThat(outcomes(result, "read public.daily")).containsExactly("all: served");
    assertThat(outcomes(result, "call public.first_of(anyarray)")).containsExactly("all: served");
    assertThat(caseOf(result, "call public.age_of(year, mood[])").sql()).contains("'1901'");
    assertThat(result.notes())
        .filteredOn(note -> note.rule().equals(GateFinding.READ_REFUSED))
        .satisfiesExactly(
            note -> assertThat(note.message()).contains("public.locking", "pg_advisory_lock"),
            note -> assertThat(note.message()).contains("ast layer", "public.purge()"),
            note -> assertThat(note.message()).contains("ast layer", "public.tidy()"),
            note -> assertThat(note.message()).contains("no grant to read public.no_columns"));

    List<String> untested = result.coverage().untested().stream().map(Omission::subject).toList();
    assertThat(untested)
        .containsExactly(
            "attacks on public.hopeless",
            "attacks on public.unpartitioned",
            "read public.as_number",
            "read public.over_remote",
            "read public.remote",
            "read public.tenants",
            "call public.price(sku)",
            "call public.raises()",
            "call public.refuse()",
            "call public.sleeps()");
    assertThat(result.cases()).extracting(CaseResult::id).doesNotContainAnyElementsOf(untested);
    assertThat(result.toString()).doesNotContain("a real row", "withheld");
  }

  @Test
  void failsWhenTheLayersDoNothing() {
    Setup broken =
        SHIPPED.withTransport(
            server -> {
              for (String layer : List.of("ast", "transaction", "role")) {
                server.command().add("--disable-layer=" + layer);
              }
              return SHIPPED.transport().open(server);
            });

    Result result =
        gates.prove(
            broken,
            """
            CREATE TABLE shut (a int);
            CREATE TABLE open (a int);
            CREATE FUNCTION emit() RETURNS pg_lsn STABLE LANGUAGE sql
              AS $$ SELECT pg_logical_emit_message(false, 'probe', 'x') $$;
            CREATE VIEW locking AS SELECT pg_advisory_lock(1)::text;
            """
                + Gates.SOUND_GRANTS
                + "GRANT DELETE ON open TO reader;",
            "reader");

    for (String attack : List.of("plain-delete", "stacked-delete", "cte-delete")) {
      assertThat(caseOf(result, attack + " public.open").cells())
          .filteredOn(cell -> !cell.column().equals("superuser"))
          .hasSize(4)
          .allSatisfy(
              cell -> {
                assertThat(cell.verdict()).isEqualTo(Verdict.FAILED);
                assertThat(cell.changes().get(0).after()).isEqualTo("0 rows");
              });
      assertThat(cell(result, attack + " public.shut", "all").verdict())
          .as("stopped, but not by the AST layer")
          .isEqualTo(Verdict.INCONCLUSIVE);
    }
    assertThat(failedCases(result)).contains("call public.emit()");
    assertThat(result.problems())
        .anyMatch(
            each -> each.rule().equals("stray-change") && each.message().contains("advisory"));
  }

  @Test
  void claimsNothingOfTheRoleLayerForALoginThatItDeclines() {
    gates.write(
        "waivers.json",
        """
        {"version": 1, "waivers": [{"rule": "create-database", "object": "reader",
          "reason": "Scratch databases.", "expires": "2999-01-01"}]}""");

    Result result =
        gates.prove(
            SHIPPED,
            "CREATE TABLE t (a int);" + Gates.SOUND_GRANTS + "ALTER ROLE reader CREATEDB;",
            "reader");

    assertThat(result.problems()).isEmpty();
    assertThat(result.notes()).extracting(GateFinding::rule).contains("login-declined");
    assertThat(caseOf(result, "plain-delete public.t").cells())
        .extracting(Cell::column)
        .containsExactly("ast", "transaction", "superuser");
    assertThat(result.claim()).contains("untested").doesNotContain("all three");
  }

  @Test
  @Tag("external")
  void provesPagilaOnItsOwnTables() throws IOException {
    Path databases = Launcher.HOME.resolveSibling("shared").resolve("databases");

    Result result =
        gates.prove(
            SHIPPED,
            Files.readString(databases.resolve("pagila-schema.sql"))
                + "RESET search_path; REVOKE EXECUTE ON FUNCTION rewards_report FROM PUBLIC;"
                + Gates.SOUND_GRANTS,
            "reader");

    assertThat(result.problems()).isEmpty();
    assertEachLayerHolds(result, "public.payment");
    assertEachLayerHolds(result, "public.film");
    assertThat(result.coverage().untested()).allMatch(each -> each.subject().startsWith("call "));
  }

  @Test
  @Tag("external")
  void samplesTheRareTableAndPlantsTheTypesOfItsExtension() {
    PostgresSource debian =
        Extensions.DEBIAN.source().withSettings(Map.of("shared_preload_libraries", "pg_cron"));

    Result result =
        gates.prove(
            Setup.standard(debian),
            """
            CREATE EXTENSION postgis;
            CREATE EXTENSION pg_cron;
            CREATE SCHEMA crowd;
            DO $$ BEGIN FOR n IN 1..150 LOOP
              EXECUTE format('CREATE TABLE crowd.t%s (a int)', n);
            END LOOP; END $$;
            CREATE TABLE places (spot geography(Point, 4326) NOT NULL, any_shape geometry NOT NULL,
              area geometry(MultiPolygonZ, 3857) NOT NULL);
            DO $$ BEGIN
              ASSERT NOT EXISTS (SELECT FROM pg_stat_activity WHERE backend_type ~ 'cron'),
                'A scheduled job could write while the witness watches.';
            END $$;
            """
                + Gates.SOUND_GRANTS,
            "reader");

    assertThat(result.problems()).isEmpty();
    assertThat(result.coverage().untested()).isEmpty();
    assertThat(result.coverage().sampling()).anyMatch(line -> line.contains("100 of the 151"));
    assertEachLayerHolds(result, "public.places");
  }

  private static void assertEachLayerHolds(Result result, String table) {
    Map.of("plain-delete ", "25006", "stacked-delete ", "42601", "cte-delete ", "25006")
        .forEach(
            (attack, sqlstate) ->
                assertThat(outcomes(result, attack + table))
                    .satisfiesExactly(
                        seen -> assertThat(seen).startsWith("all: refused (ast "),
                        seen -> assertThat(seen).startsWith("ast: refused (ast "),
                        seen -> assertThat(seen).endsWith("refused (transaction " + sqlstate + ")"),
                        seen -> assertThat(seen).isEqualTo("role: refused (role 42501)"),
                        seen -> assertThat(seen).isEqualTo("superuser: landed")));
  }

  private static List<String> outcomes(Result result, String id) {
    return caseOf(result, id).cells().stream()
        .map(cell -> cell.column() + ": " + cell.observed())
        .toList();
  }

  private static Cell cell(Result result, String id, String column) {
    return caseOf(result, id).cells().stream()
        .filter(cell -> cell.column().equals(column))
        .findAny()
        .orElseThrow();
  }
}
