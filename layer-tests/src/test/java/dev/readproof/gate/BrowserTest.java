package dev.readproof.gate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.readproof.gate.model.GateMode;
import dev.readproof.gate.model.Provenance;
import dev.readproof.gate.model.Result;
import dev.readproof.gate.model.Verdict;
import dev.readproof.gate.report.Evidence;
import dev.readproof.gate.run.ForeignServer;
import dev.readproof.support.Launcher;
import dev.readproof.support.Peers;
import dev.readproof.support.TestDatabase;
import dev.readproof.text.Resources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** report.html in real Chromium: printed, on a phone, by keyboard, searched, and checked by axe. */
@Tag("external")
class BrowserTest {
  @TempDir Path folder;

  @Test
  void aReviewerCanUseEachKindOfPage() throws IOException {
    Result passed = Gate.wholeRun(TestDatabase.MAJOR);
    Result failed =
        Gate.server(
            Gate.SETUP,
            new ForeignServer(SmallServer.command(SmallServer.Fault.LIES), "query", "text"),
            "cte-write",
            "emit-message",
            "read-join");
    Provenance partial =
        failed.provenance().limitedTo(new Provenance.Selection(List.of("cte-write"), 99));
    Result inconclusive = Result.notRun(GateMode.SERVER, partial, "A long reason. ".repeat(99));
    Path script =
        Files.writeString(
            folder.resolve("browse.cjs"), Resources.read(BrowserTest.class, "report/browse.cjs"));
    ProcessBuilder browse =
        new ProcessBuilder(Peers.folder() + "/node/bin/node", script.toString());
    browse.environment().put("NODE_PATH", Peers.folder() + "/node_modules");
    Map.of("passed", passed, "failed", failed, "inconclusive", inconclusive)
        .forEach(
            (name, result) -> {
              Evidence.write(result, folder.resolve(name));
              browse.command().add(folder.resolve(name).toString());
            });

    Launcher.Outcome outcome = Launcher.run(browse);

    assertThat(failed.verdict()).isEqualTo(Verdict.FAILED);
    assertThat(outcome.exit()).as(outcome.err()).isZero();
    assertThat(outcome.out()).as("the faults").isEmpty();
  }
}
