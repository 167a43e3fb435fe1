package dev.readproof.gate.schema.load;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ScriptTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT ';', 'a\\', \"b;\"\"\"",
        "SELECT E'\\';''', e'\\\\'",
        "SELECT date'\\', a$b$c, $1",
        "DO $a$ $$; \\! $a$",
        "SELECT a[1:b], c::text, :unset",
        "CREATE RULE r AS ON INSERT TO t DO (SELECT 1; SELECT 2)",
        "CREATE FUNCTION f() RETURNS int BEGIN ATOMIC SELECT CASE WHEN true THEN 1 END; END",
        "CREATE FUNCTION atomic() RETURNS int RETURN 1",
        "BEGIN"
      })
  void endsAStatementOnlyWherePostgresWould(String statement) {
    assertThat(split(statement + "; /* ; /* ' */ */ -- ;'\nSELECT 2"))
        .containsExactly(statement, "SELECT 2");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "-- migrate:down",
        "-- +goose Down",
        "-- +migrate Down notransaction",
        "-- Down Migration",
        "-- !Downs",
        "-- //@UNDO",
        "---- create above / drop below ----"
      })
  void leavesOutTheWayBack(String marker) {
    assertThat(split("GRANT 1;\n" + marker + "\nREVOKE 1;")).containsExactly("GRANT 1");
    assertThat(split(marker + "\nREVOKE 1;\n-- +goose Up\nGRANT 1")).containsExactly("GRANT 1");
  }

  @Test
  void aRemarkOnTheWayBackIsNoMarker() {
    assertThat(split("-- Up Migration\n-- Down migration is not possible\nGRANT 1"))
        .containsExactly("GRANT 1");
  }

  @Test
  void takesTheRowsOfACopy() {
    List<ScriptStep> steps =
        new Splitter("f", "COPY a FROM stdin;\n\\.\nCOPY b FROM STDIN;\n';\n\\.\nEND").steps();

    assertThat(steps).extracting(ScriptStep::data).containsExactly("", "';\n", "");
    assertThat(steps.get(2).location().line()).isEqualTo(6);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "\\! id",
        "\\i other.sql",
        "\\copy t from program 'id'",
        "\\set a `id`",
        "\\o |id",
        "SELECT 1 \\g |id",
        "\\if false",
        "SELECT 'open",
        "SELECT $$open",
        "/* open",
        "COPY t FROM stdin;\n1"
      })
  void refusesWhatItCannotFollow(String text) {
    assertThatThrownBy(() -> split("SELECT 1;\n" + text))
        .isInstanceOf(LoadFailure.class)
        .hasMessageStartingWith("f:2: ");
  }

  @Test
  void readsWhatWindowsSavesAndNamesWhatItCannot(@TempDir Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("a.sql"), "\uFEFFSELECT\r\n'é';", UTF_16LE);
    assertThat(Script.read(file).steps().get(0).text()).isEqualTo("SELECT\n'é'");

    Files.writeString(file, "SELECT 'é';", ISO_8859_1);
    assertThatThrownBy(() -> Script.read(file)).hasMessageContaining("not UTF-8");
    Files.writeString(file, "PGDMP\1\16\0");
    assertThatThrownBy(() -> Script.read(file)).hasMessageContaining("pg_restore");
  }

  private static List<String> split(String text) {
    return new Splitter("f", text).steps().stream().map(ScriptStep::text).toList();
  }
}
