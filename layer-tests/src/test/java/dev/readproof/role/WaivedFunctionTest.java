package dev.readproof.role;

import static org.assertj.core.api.Assertions.assertThat;

import dev.readproof.json.Json;
import dev.readproof.privileges.Audit;
import dev.readproof.privileges.AuditReport;
import dev.readproof.privileges.Waivers;
import dev.readproof.text.Resources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A waiver for a function holds for the code that was reviewed, and for no other. */
class WaivedFunctionTest {
  /** As release 0.1.0 documents it, with no word on a definition. */
  private static final String FIRST_RELEASE =
      Resources.read(WaivedFunctionTest.class, "/dev/readproof/release-0.1.0/waivers.json");

  private static final String REPORT =
      """
      CREATE TABLE t (id int);
      CREATE FUNCTION leaf() RETURNS int LANGUAGE sql AS 'SELECT 1';
      CREATE VIEW counted AS SELECT leaf() AS n;
      CREATE FUNCTION helper() RETURNS int LANGUAGE sql AS 'SELECT n FROM counted';
      CREATE FUNCTION report(int) RETURNS int LANGUAGE sql SECURITY DEFINER AS 'SELECT helper()';
      """;

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "CREATE OR REPLACE FUNCTION report(int) RETURNS int LANGUAGE sql SECURITY DEFINER AS 'DELETE FROM t; SELECT helper()'",
        "CREATE OR REPLACE FUNCTION leaf() RETURNS int LANGUAGE sql AS 'DELETE FROM t RETURNING id'",
        "ALTER FUNCTION report OWNER TO pg_monitor",
        "ALTER FUNCTION report SET search_path = pg_temp"
      })
  void lapsesWhenTheCodeChanges(String change) throws IOException {
    Scene scene = Scene.of(REPORT);
    String waivers = withTheLineFrom(audit(scene, FIRST_RELEASE), FIRST_RELEASE);
    scene.administer("CREATE FUNCTION unrelated() RETURNS int LANGUAGE sql AS 'SELECT 1'");
    assertThat(audit(scene, waivers).passed()).isTrue();

    scene.administer(change);

    AuditReport changed = audit(scene, waivers);
    assertThat(Scene.blocking(changed)).containsExactly("security-definer public.report(integer)");
    assertThat(changed.findings().get(0).message()).contains("was for another");
  }

  @Test
  void oneHashServesTheOldestVersionAndTheDefault() throws IOException {
    String waivers = withTheLineFrom(audit(Scene.of(13, REPORT), FIRST_RELEASE), FIRST_RELEASE);

    assertThat(audit(Scene.of(REPORT), waivers).passed()).isTrue();
  }

  @Test
  void anAggregateWithAnUnprintableNameCanBeWaived() throws IOException {
    Scene scene =
        Scene.of(
            """
            CREATE FUNCTION step(int, int) RETURNS int LANGUAGE sql SECURITY DEFINER AS 'SELECT 1';
            REVOKE ALL ON FUNCTION step FROM PUBLIC;
            CREATE AGGREGATE U&"a\\000Ab"(int) (sfunc = step, stype = int);
            """);
    String name = Json.write(scene.audit().findings().get(0).object());
    String old = FIRST_RELEASE.replace("\"public.report(integer)\"", name);
    String waivers = withTheLineFrom(audit(scene, old), old);
    assertThat(audit(scene, waivers).passed()).isTrue();

    scene.administer("ALTER FUNCTION step STRICT");

    assertThat(audit(scene, waivers).passed()).isFalse();
  }

  private static String withTheLineFrom(AuditReport report, String waivers) {
    assertThat(report.passed()).isFalse();
    String line = report.findings().get(0).message().split("put this line in the waiver: ", -1)[1];
    return waivers.replace("\"reason\"", line + ", \"reason\"");
  }

  private AuditReport audit(Scene scene, String waivers) throws IOException {
    Path file = Files.writeString(folder.resolve("waivers.json"), waivers);
    return scene.withCatalog(
        scene.login(),
        source ->
            Audit.run(source, null).waivedBy(Waivers.read(file), LocalDate.of(2030, 1, 1), source));
  }
}
