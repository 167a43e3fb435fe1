package dev.readproof.gate.schema;

import static dev.readproof.gate.schema.Gates.failedCases;
import static org.assertj.core.api.Assertions.assertThat;

import dev.readproof.gate.model.Result;
import dev.readproof.support.Launcher;
import dev.readproof.support.TestDatabase;
import dev.readproof.text.Resources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Schemas that others wrote, and the output of the pg_dump on the PATH. */
@Tag("external")
class RealDumpsTest {
  private static final Path DATABASES = Launcher.HOME.resolveSibling("shared").resolve("databases");

  private Gates gates;

  @BeforeEach
  void useFolder(@TempDir Path folder) {
    gates = new Gates(folder);
  }

  @Test
  void pagilaPassesWithSoundGrantsAndFailsWithOneMore() throws IOException {
    String pagila =
        Files.readString(DATABASES.resolve("pagila-schema.sql"))
            + Files.readString(DATABASES.resolve("pagila-data.sql"));
    String sound = Gates.SOUND_GRANTS + "REVOKE EXECUTE ON FUNCTION rewards_report FROM PUBLIC;\n";

    assertThat(gates.run(pagila, sound).problems()).isEmpty();

    Result result = gates.run(pagila, sound + "GRANT UPDATE ON customer TO reader;");
    assertThat(result.verdict().exitCode()).isEqualTo(1);
    assertThat(failedCases(result)).containsExactly("UPDATE public.customer");
    assertThat(result.problems())
        .allMatch(problem -> problem.message().contains("public.customer"));
  }

  @Test
  void chinookMakesItsOwnDatabase() {
    Result result =
        gates.run(
            DATABASES.resolve("chinook.sql"),
            Gates.SOUND_GRANTS + "GRANT CREATE ON DATABASE chinook TO reader;");

    assertThat(failedCases(result)).containsExactly("CREATE in database chinook");
  }

  @ParameterizedTest
  @ValueSource(strings = {"--inserts", "--create --clean", "--clean --schema-only"})
  void aDumpKeepsTheGrantsOfItsDatabase(String options) {
    TestDatabase original = TestDatabase.create(13, Resources.read(getClass(), "shop.sql"));
    original.execute("GRANT DELETE ON shop.prices TO PUBLIC");
    List<String> command = new ArrayList<>(List.of("pg_dump", original.superuserUrl()));
    command.addAll(List.of(options.split(" ", -1)));
    Launcher.Outcome dump = Launcher.run(new ProcessBuilder(command));
    assertThat(dump.exit()).as(dump.err()).isZero();

    Result result = gates.run(dump.out(), "CREATE ROLE reader IN ROLE " + original.reader());

    assertThat(failedCases(result))
        .as(result.problems().toString())
        .containsExactly("DELETE shop.prices");
  }
}
