package dev.readproof.gate.testdb;

import static org.assertj.core.api.Assertions.assertThat;

import dev.readproof.support.Launcher;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** For a machine that has a container engine: {@code mvn verify -Pcontainer-engine}. */
@Tag("container-engine")
class RealEngineTest {
  private static final String IMAGE = "postgres:18";

  @Test
  void theOfficialImageTakesTheSettings() throws SQLException {
    assertThat(DescribesAContainer.describe(IMAGE)).isEqualTo(DescribesAContainer.EXPECTED);
  }

  @Test
  void theGatePassesInIt(@TempDir Path out) {
    Launcher.Outcome gate =
        Launcher.run(Map.of(), "verify", "--container", IMAGE, "--case", "host", "--out=" + out);

    assertThat(gate.exit()).as(gate.toString()).isZero();
  }
}
