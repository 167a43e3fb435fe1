package dev.readproof.role;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.readproof.json.Json;
import dev.readproof.privileges.Audit;
import dev.readproof.privileges.access.Access;
import dev.readproof.privileges.access.AccessChange;
import dev.readproof.privileges.access.Baseline;
import dev.readproof.privileges.access.Difference;
import dev.readproof.support.Launcher;
import dev.readproof.support.TestServer;
import dev.readproof.text.Resources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** The inventory of what a login can read or run, and {@code audit --baseline}. */
class BaselineTest {
  private static final String SCHEMA =
      """
      CREATE TABLE t (id int, "Note" text); CREATE TABLE hidden (secret text, shown boolean);
      CREATE TABLE p (id int) PARTITION BY LIST (id); CREATE TYPE span AS RANGE (subtype = float8);
      CREATE VIEW beneath AS SELECT secret FROM hidden WHERE shown; CREATE VIEW v AS TABLE beneath;
      ALTER TABLE t ENABLE ROW LEVEL SECURITY; CREATE POLICY low ON t USING (id < 10);
      CREATE POLICY positive ON t AS RESTRICTIVE USING (id > 0);
      CREATE FUNCTION f() RETURNS int LANGUAGE sql AS 'SELECT 1'""";

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          GRANT SELECT ON hidden TO LOGIN               | MORE | 2 more columns are readable: public.hidden.secret, public.hidden.shown.
          ALTER TABLE t ADD added text                  | MORE | 1 more column is readable: public.t.added.
          ALTER TABLE t DISABLE ROW LEVEL SECURITY      | MORE | 1 table's row-level security may show more: public.t.
          ALTER POLICY low ON t USING (id < 11)         | MORE | 1 table's row-level security may show more: public.t.
          DROP POLICY positive ON t                     | MORE | 1 table's row-level security may show more: public.t.
          CREATE OR REPLACE VIEW beneath AS SELECT secret FROM hidden WHERE NOT shown | MORE | 1 view has changed, and may show more: public.beneath.
          ALTER ROLE LOGIN BYPASSRLS                    | MORE | 1 more attribute is held: BYPASSRLS.
          GRANT pg_stat_scan_tables TO LOGIN            | MORE | 1 more role's rights are held: pg_stat_scan_tables.
          GRANT INSERT ON t TO PUBLIC                   | MORE | 1 more right fails the audit: table-write public.t.
          GRANT SELECT (name) ON pg_file_settings TO PUBLIC | MORE | 1 more column is readable: pg_catalog.pg_file_settings.name.
          ALTER FUNCTION f RENAME TO g                  | MORE | 1 more function can be run: public.g().
          CREATE EXTENSION pg_trgm                      | MORE | 1 more function can be run: those of pg_trgm.
          REVOKE SELECT ON p FROM LOGIN                 | LESS | 1 column is no longer readable: public.p.id.
          DROP POLICY low ON t                          | LESS | 1 table's row-level security shows less: public.t.
          """)
  void eachChangeIsNamed(String change, Difference.Direction direction, String sentence)
      throws IOException {
    Scene scene = scene(Scene.of(SCHEMA));
    Baseline baseline = baseline(access(scene));

    scene.administer(change);
    Access now = access(scene);
    Difference first = AccessChange.between(baseline, now).get(0);
    assertThat(first.sentence()).isEqualTo(sentence);
    assertThat(first.direction()).isEqualTo(direction);
    assertThat(now.digest()).isNotEqualTo(baseline.access().digest());
  }

  @Test
  void anotherDatabaseWithTheSameSchemaIsTheSame() throws IOException {
    Access tested = access(scene(Scene.of(SCHEMA)));
    Scene live = scene(Scene.of("CREATE TABLE first (); DROP TABLE first; " + SCHEMA));
    live.administer(
        "CREATE TABLE p_today PARTITION OF p DEFAULT; GRANT SELECT ON p_today TO LOGIN");

    assertThat(access(live).digest()).isEqualTo(tested.digest());
    assertThat(AccessChange.between(baseline(tested), access(scene(Scene.of(13, SCHEMA)))))
        .isEmpty();
  }

  @Test
  void whatCannotBeComparedIsSaidSo() throws IOException, SQLException {
    Scene scene = scene(Scene.of(SCHEMA));
    Baseline baseline = baseline(access(scene));
    try (var migration = scene.database().connect(Scene.ADMINISTRATOR);
        var statement = migration.createStatement()) {
      statement.execute("BEGIN; LOCK t, hidden");
      assertThat(AccessChange.between(baseline, access(scene)))
          .map(Difference::sentence)
          .containsExactly(
              "2 definitions were locked, and could not be compared: public.beneath, public.t.");
    }
    Scene old = scene(Scene.of(13, SCHEMA.replace("WHERE shown", "WHERE NOT shown")));
    assertThat(AccessChange.between(baseline, access(old)))
        .map(Difference::direction)
        .containsExactly(Difference.Direction.UNKNOWN);
  }

  @Test
  void theCommandExitsByWhatItFinds() throws IOException {
    Scene scene = scene(Scene.of(SCHEMA));
    String json = audit(scene, "--format=json").out();
    JsonNode report = TestServer.JSON.readTree(json);
    assertThat(report.get("server").asString())
        .isEqualTo("127.0.0.1:" + scene.database().postgres().port());
    assertThat(report.get("build").asString()).contains("jar sha256:");
    assertThat(report.get("time").asString()).endsWith("Z");
    String option = "--baseline=" + Files.writeString(folder.resolve("tested.json"), json);
    assertThat(audit(scene, option).exit()).isZero();

    scene.administer("GRANT SELECT (secret) ON hidden TO LOGIN");
    Launcher.Outcome more = audit(scene, option, "--format=markdown");
    assertThat(more.exit()).isEqualTo(1);
    assertThat(more.out())
        .contains(
            "more column is readable: public.hidden.secret.",
            "| `public.t` | \"Note\", id | Where ((id \\< 10)) AND (id \\> 0) |");

    String first = Resources.read(getClass(), "/dev/readproof/release-0.1.0/report.json");
    Launcher.Outcome unknown =
        audit(scene, "--baseline=" + Files.writeString(folder.resolve("first.json"), first));
    assertThat(unknown.exit()).isEqualTo(2);
    assertThat(unknown.out()).contains("no inventory of access", "INCONCLUSIVE");
  }

  @Test
  void aFileThatIsNoBaselineIsRefused() throws IOException {
    String whole = Files.readString(baseline(access(scene(Scene.of(SCHEMA)))).file());
    Path file = folder.resolve("other.json");
    Files.writeString(file, "\uFEFF" + whole);
    assertThat(Baseline.read(file).access()).isNotNull();
    for (String text :
        List.of(
            "",
            "[]",
            "{\"a\": 1}",
            "# Report",
            whole.replace("\"id\"", "\"ssn\""),
            whole.replace("logins", "l"))) {
      Files.writeString(file, text);
      assertThatIllegalArgumentException()
          .isThrownBy(() -> Baseline.read(file))
          .withMessageContaining("other.json");
    }
  }

  private static Scene scene(Scene scene) {
    scene.administer("REVOKE SELECT ON hidden, beneath FROM LOGIN");
    return scene;
  }

  private static Access access(Scene scene) {
    return scene.withCatalog(
        scene.login(),
        source -> Access.read(source, List.of(scene.login()), Audit.run(source, null)));
  }

  private Baseline baseline(Access access) throws IOException {
    String json = Json.write(Map.of("version", 1, "findings", List.of(), "access", access));
    return Baseline.read(Files.writeString(folder.resolve("baseline.json"), json));
  }

  private static Launcher.Outcome audit(Scene scene, String... options) {
    ProcessBuilder command =
        Launcher.command(Map.of("DATABASE_URL", scene.database().readerUrl()), "audit");
    command.command().addAll(List.of(options));
    return Launcher.run(command);
  }
}
