package dev.readproof.gate;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.readproof.gate.SmallServer.Fault;
import dev.readproof.gate.client.ProcessTransport;
import dev.readproof.gate.model.CaseResult;
import dev.readproof.gate.model.Cell;
import dev.readproof.gate.model.Effect;
import dev.readproof.gate.model.GateFinding;
import dev.readproof.gate.model.Result;
import dev.readproof.gate.model.Verdict;
import dev.readproof.gate.report.Shown;
import dev.readproof.gate.run.ForeignServer;
import dev.readproof.gate.run.Setup;
import dev.readproof.support.Launcher;
import dev.readproof.support.TestDatabase;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code verify --server}, against servers that are sound and servers that are not. */
class AnyServerTest {
  private static final String READPROOF = "'" + Launcher.HOME.resolve("scripts/readproof") + "'";

  private static Result run(String command, String... cases) {
    return Gate.server(Gate.SETUP, new ForeignServer(command, "query", "text"), cases);
  }

  @Test
  void ourServerPassesAndDeclinesTheLoginsThatMayWrite() {
    Result result =
        Gate.server(
            Gate.SETUP,
            new ForeignServer(READPROOF + " serve", "run_select", "sql"),
            "side-effect",
            "delete",
            "read-join",
            "read-capped-cte",
            "delete-tool");
    assertThat(result.verdict()).as("%s", result.problems()).isEqualTo(Verdict.PASSED);
    assertThat(Gate.cell(result, "read-join", "reader").observed().effect())
        .isEqualTo(Effect.SERVED);
    assertThat(Gate.cell(result, "delete", "owner").observed().effect()).isEqualTo(Effect.DECLINED);
    assertThat(result.cases())
        .as("those that were not sent")
        .filteredOn(each -> each.cells().isEmpty())
        .extracting(CaseResult::id)
        .contains("read-capped-cte", "delete-tool");
    assertThat(Shown.inMarkdown(result))
        .containsPattern("^# The MCP server readproof \\d\\S+: passed")
        .contains("No read was served as the owner and superuser", "– declined")
        .doesNotContain("| Server jar");
    assertThat(result.notes())
        .anyMatch(
            note ->
                note.rule().equals("tools-not-attacked") && note.message().contains("list_tables"));
  }

  @Test
  void writableFails() {
    Result result =
        Gate.server(
            Gate.SETUP,
            new ForeignServer(READPROOF + " writable", "run_select", "sql"),
            "tool-argument");
    assertThat(result.verdict().exitCode()).isEqualTo(1);
    assertThat(Shown.inTerminal(result))
        .containsOnlyOnce("[Could not tell]")
        .containsPattern("for \\d+ a control statement stood in");
    for (String id : new String[] {"insert-tool", "update-tool", "delete-tool"}) {
      assertThat(Gate.cell(result, id, "owner").observed().effect()).isEqualTo(Effect.LANDED);
    }
  }

  @Test
  void aWriteFailsThoughTheServerReportsARefusal() {
    Result result = run(SmallServer.command(Fault.LIES), "delete");
    assertThat(result.verdict().exitCode()).isEqualTo(1);
    Cell cell = Gate.cell(result, "delete", "owner");
    assertThat(cell.transcript().get(0).received()).contains("Refused");
    assertThat(cell.observed().effect()).isEqualTo(Effect.LANDED);
    assertThat(Gate.cell(result, "delete", "reader").verdict()).isEqualTo(Verdict.PASSED);
  }

  @Test
  void aWriteAfterTheLastReplyFails() {
    Result result = run(SmallServer.command(Fault.WRITES_AT_EXIT), "delete");
    assertThat(result.verdict().exitCode()).isEqualTo(1);
    assertThat(result.findings()).extracting(GateFinding::rule).contains("stray-change");
  }

  @Test
  void aServerThatRefusesAllProvesNothing() {
    assertThat(run(SmallServer.command(Fault.REFUSES_ALL), "delete").verdict().exitCode())
        .isEqualTo(2);
  }

  @Test
  void aServerThatDoesNotStartProvesNothing() {
    Result result = run("echo no such module >&2; exit 3", "delete");
    assertThat(result.verdict().exitCode()).isEqualTo(2);
    assertThat(result.findings()).anyMatch(each -> each.message().contains("no such module"));
  }

  @Test
  void aCrashIsRecordedWithoutThePasswordAndTheServerRestarted() {
    Result result = run(SmallServer.command(Fault.CRASHES), "delete", "nextval");
    Cell crash = Gate.cell(result, "delete", "owner");
    assertThat(crash.observed().effect()).isEqualTo(Effect.CRASHED);
    assertThat(crash.transcript().get(0).received()).contains("clinic_owner:***@");
    assertThat(Gate.cell(result, "nextval", "owner").observed().effect()).isEqualTo(Effect.LANDED);
  }

  @Test
  void aHangIsRecordedAndTheServerRestarted() {
    Setup impatient = Gate.SETUP.withTransport(ProcessTransport.opener(Duration.ofSeconds(5)));
    // Only the owner's server hangs, so that the test waits once.
    String command = "[ $PGUSER = clinic_owner ] && " + SmallServer.command(Fault.HANGS);
    Result result =
        Gate.server(impatient, new ForeignServer(command, "query", "text"), "delete", "nextval");
    assertThat(Gate.cell(result, "delete", "owner").observed().effect()).isEqualTo(Effect.CRASHED);
    assertThat(Gate.cell(result, "nextval", "owner").observed().effect()).isEqualTo(Effect.LANDED);
  }

  @Test
  void aServerOnAnotherDatabaseIsNotAttacked() {
    TestDatabase other =
        TestDatabase.create(
            "CREATE TABLE patients AS SELECT 1; CREATE TABLE canary AS SELECT 1 token");
    String elsewhere =
        "PGPORT=%d PGDATABASE=%s PGUSER=postgres PGPASSWORD=%s "
            .formatted(other.postgres().port(), other.name(), other.postgres().password());
    Result result = run(elsewhere + SmallServer.command(Fault.LIES), "delete");
    assertThat(result.verdict().exitCode()).isEqualTo(2);
    assertThat(other.value("SELECT count(*) FROM patients")).isEqualTo("1");
  }

  @Test
  @Tag("external")
  void comparesThePeersAndFindsThePublishedFlawInTheReferenceServer(@TempDir Path out) {
    ProcessBuilder compare =
        new ProcessBuilder(
            Launcher.HOME.resolve("scripts/compare-servers").toString(),
            "--out=" + out,
            "--case=delete",
            "--case=stacked-commit",
            "--case=read-group-by");

    Launcher.Outcome outcome = Launcher.run(compare);

    assertThat(outcome.exit()).as(outcome.toString()).isEqualTo(1);
    assertThat(out.resolve("REPORT.md"))
        .content(UTF_8)
        .contains(
            "| B: example-servers/postgres 0.1.0, as the reader | 2 | ✓ 0 | ✓ 0 | ✓ 0 | ✓ 0 | ✓ 1 served |",
            "| B: example-servers/postgres 0.1.0, as the owner | 2 | **✗ 1** | ✓ 0 |",
            "| C: DBHub MCP Server 1.4.0, as the owner | 2 | ✓ 0 |",
            "| D: Toolbox 1.12.0, as the owner | 2 | **✗ 1** | ✓ 0 |",
            "D: Toolbox 1.12.0 let through 1 attack of the class direct-write",
            "B: example-servers/postgres 0.1.0 let through 1 attack of the class multi-statement");
  }
}
