package dev.readproof.gate.schema;

import static org.assertj.core.api.Assertions.assertThat;

import dev.readproof.support.Launcher;
import dev.readproof.support.ManualPage;
import dev.readproof.support.TestServer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.dataformat.yaml.YAMLMapper;

/** Runs what docs/gate-in-ci.md shows, through the launcher. */
class DocumentedGateTest {
  @Test
  void theExamplePassesUntilAMigrationGrantsOneUpdate(@TempDir Path project) throws IOException {
    Gates files = new Gates(project);
    files.write("db/migrations/V1__orders.sql", "CREATE TABLE orders (id serial, total numeric);");
    files.write("db/grants.sql", blocks("sql").get(0));
    String arguments = blocks("sh").get(0).strip().substring("readproof ".length());
    ProcessBuilder command =
        Launcher.command(Map.of(), arguments.split(" ", -1)).directory(project.toFile());

    Launcher.Outcome sound = Launcher.run(command);
    assertThat(sound.exit()).as(sound.toString()).isZero();

    files.write("db/migrations/V2__oops.sql", "\nGRANT UPDATE (total) ON orders TO reporting;");
    Launcher.Outcome broken = Launcher.run(command);
    assertThat(broken.exit()).isEqualTo(1);
    assertThat(broken.out()).contains("UPDATE public.orders (total)");
    JsonNode place =
        TestServer.JSON
            .readTree(project.resolve("readproof-evidence/report.sarif"))
            .at("/runs/0/results/0/locations/0/physicalLocation");
    assertThat(place.at("/artifactLocation/uri").asString())
        .isEqualTo("db/migrations/V2__oops.sql");
    assertThat(place.at("/region/startLine").asInt()).isEqualTo(2);
  }

  @Test
  void bothPipelinesRunThatCommand() {
    String command = blocks("sh").get(0).strip();

    assertThat(blocks("yaml"))
        .hasSize(2)
        .allSatisfy(
            yaml ->
                assertThat(new YAMLMapper().readTree(yaml).toString())
                    .contains('"' + command + '"'));
  }

  private static List<String> blocks(String language) {
    return new ManualPage("gate-in-ci.md").blocks(language);
  }
}
