package dev.readproof.install;

import static org.assertj.core.api.Assertions.assertThat;

import dev.readproof.gate.cases.Case;
import dev.readproof.gate.cases.Cases;
import dev.readproof.support.Launcher;
import dev.readproof.support.TestServer;
import dev.readproof.text.Resources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Files as release 0.1.0 wrote them. Its waivers are opened by {@code WaivedFunctionTest}. */
class StoredFilesTest {
  @TempDir Path folder;

  private static String stored(String name) {
    return Resources.read(StoredFilesTest.class, "/dev/readproof/release-0.1.0/" + name);
  }

  @Test
  void itsAuditLogChecksWhole() throws IOException {
    Path log = Files.writeString(folder.resolve("audit.jsonl"), stored("audit.jsonl"));
    Launcher.Outcome check = Launcher.run(Map.of(), "check-log", log.toString());
    assertThat(check.exit()).as(check.err()).isZero();
    assertThat(check.out()).contains("3 records");
  }

  @Test
  void itsCaseFileLoads() throws IOException {
    Files.createDirectories(folder.resolve("fixtures/reads"));
    Path attacks = Files.createDirectories(folder.resolve("fixtures/attacks"));
    Files.writeString(attacks.resolve("mine.yaml"), stored("cases.yaml"));
    assertThat(Cases.load(folder).all())
        .extracting(Case::id)
        .hasSize(4)
        .contains("switch-tenant-and-back");
  }

  @Test
  void todaysReportHasEveryMemberOfItsReport() throws IOException {
    Launcher.run(Map.of(), "verify", "--case", "emit-message", "--out", folder.toString());
    JsonNode today = TestServer.JSON.readTree(Files.readString(folder.resolve("report.json")));
    JsonNode then = TestServer.JSON.readTree(stored("report.json"));
    assertThat(today.get("formatVersion")).isEqualTo(then.get("formatVersion"));
    assertThat(members(today, "")).containsAll(members(then, ""));
  }

  /** The facts of the provenance differ with where the gate runs. */
  private static Set<String> members(JsonNode node, String path) {
    Set<String> all = new TreeSet<>(Set.of(path));
    if (node.isArray()) {
      node.forEach(element -> all.addAll(members(element, path)));
    } else if (!path.equals("/provenance/facts")) {
      node.properties().forEach(it -> all.addAll(members(it.getValue(), path + "/" + it.getKey())));
    }
    return all;
  }
}
