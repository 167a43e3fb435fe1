package dev.readproof.install;

import static org.assertj.core.api.Assertions.assertThat;

import dev.readproof.support.Launcher;
import dev.readproof.support.ManualPage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The commands of {@code docs/evidence.md}. */
@Tag("external")
class SignedEvidenceTest {
  @TempDir Path folder;

  @Test
  void aSignatureHoldsUntilAnyFileChanges() throws IOException {
    List<String> commands = new ManualPage("evidence.md").blocks("sh");
    Path evidence = folder.resolve("readproof-evidence");
    assertThat(Launcher.run(Map.of(), "verify", "--case=delete", "--out=" + evidence).exit())
        .isZero();
    assertThat(shell("ssh-keygen -q -t ed25519 -N '' -f signing-key")).isZero();
    assertThat(commands).allSatisfy(command -> assertThat(shell(command)).as(command).isZero());

    String check = commands.get(commands.size() - 1);
    try (Stream<Path> files = Files.list(evidence)) {
      for (Path file : files.toList()) {
        String whole = Files.readString(file);
        Files.writeString(file, "x" + whole);
        assertThat(shell(check)).as(file.toString()).isNotZero();
        Files.writeString(file, whole);
      }
    }
    assertThat(shell(check)).isZero();
    assertThat(
            shell(
                "cd readproof-evidence; echo passed > REPORT.md; sha256sum REPORT.md > SHA256SUMS"))
        .isZero();
    assertThat(shell(check)).isNotZero();
  }

  private int shell(String command) {
    return Launcher.run(new ProcessBuilder("sh", "-c", command).directory(folder.toFile())).exit();
  }
}
