package dev.readproof.gate.schema;

import static org.assertj.core.api.Assertions.assertThat;

import dev.readproof.gate.testdb.DisposablePostgres;
import dev.readproof.support.Extensions;
import dev.readproof.support.Launcher;
import dev.readproof.text.Resources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Real migration tools and extensions, through the launcher. npx and Maven fetch the tools. */
@Tag("external")
class RealToolsTest {
  private static final String DBMATE = "npx --yes dbmate@2.36.0 --no-dump-schema up";
  private static final String GRANTS =
      "CREATE ROLE reporting LOGIN; GRANT SELECT ON ALL TABLES IN SCHEMA public TO reporting;";
  private static final String CONDITIONAL_GRANT =
      """
      DO $$ BEGIN
        IF to_regrole('reporting') IS NOT NULL THEN GRANT UPDATE ON orders TO reporting; END IF;
      END $$;
      """;

  @TempDir Path project;

  private Gates files;

  @BeforeEach
  void writeGrants() {
    files = new Gates(project);
    files.write("grants.sql", GRANTS);
  }

  @Test
  void dbmatePassesUntilAMigrationGrantsOneUpdate() {
    files.write(
        "db/migrations/1_a.sql", "-- migrate:up\nCREATE TABLE orders (id int);\n-- migrate:down\n");
    Launcher.Outcome sound = verify("--migrate", DBMATE);
    assertThat(sound.exit()).as(sound.toString()).isZero();

    files.write(
        "db/migrations/2_b.sql", "-- migrate:up\n" + CONDITIONAL_GRANT + "-- migrate:down\n");
    assertFindsTheUpdate(verify("--migrate", DBMATE));
  }

  @Test
  void flywayFillsInItsPlaceholdersAndMustFindMigrations() {
    files.write("pom.xml", Resources.read(RealToolsTest.class, "flyway-pom.xml"));
    files.write("db/V1__a.sql", "CREATE TABLE orders (id int);");
    files.write("db/V2__b.sql", "GRANT UPDATE ON orders TO \"${reader}\";");
    files.write("empty/README.md", "");
    String flyway =
        "mvn -B -q flyway:migrate -Dflyway.url={jdbc-url} -Dflyway.locations=filesystem:";

    assertFindsTheUpdate(verify("--migrate", flyway + "db -Dflyway.placeholders.reader=reporting"));

    Launcher.Outcome nothing = verify("--migrate", flyway + "empty");
    assertThat(nothing.exit()).isEqualTo(2);
    assertThat(nothing.out()).contains("made no table or view");
  }

  @Test
  void aCommandMayFindNothingLeftToDoAfterASchemaAndMayMakeTheRole() {
    files.write("schema.sql", "CREATE TABLE orders (id int);");
    files.write("grants.sql", "GRANT SELECT, UPDATE ON orders TO reporting;");

    assertFindsTheUpdate(
        verify(
            "--schema",
            "schema.sql",
            "--postgres",
            "13",
            "--migrate",
            "psql -c 'CREATE ROLE reporting' {url}"));
  }

  @Test
  void aMissingExtensionLeadsToTheInstallationThatHasIt() {
    files.write(
        "schema.sql",
        "CREATE EXTENSION postgis; CREATE TABLE orders (place geometry);" + CONDITIONAL_GRANT);
    String programs = Extensions.DEBIAN.programs().toString();

    Launcher.Outcome bundled = verify("--schema", "schema.sql");
    assertThat(bundled.exit()).isEqualTo(2);
    assertThat(bundled.out()).contains("--postgres-bin " + programs);

    assertFindsTheUpdate(verify("--schema", "schema.sql", "--postgres-bin", programs));
  }

  @Test
  void supabaseAndPgvectorGoTogether() {
    files.write(
        "schema.sql",
        "CREATE EXTENSION vector SCHEMA extensions; CREATE TABLE orders (v vector(3));");
    files.write("grants.sql", GRANTS + "GRANT authenticated TO reporting;");

    assertFindsTheUpdate(
        verify(
            "--schema",
            "schema.sql",
            "--platform",
            "supabase",
            "--postgres-bin",
            Extensions.PGVECTOR.programs().toString()));
  }

  @Test
  void theManualsRecipeCopiesRolesAndSchemaButNoRows() throws IOException {
    String recipe =
        Files.readString(Launcher.HOME.resolve("docs/migrations.md"))
            .replaceFirst("(?s).*```sh\n(pg_dumpall.*?)```.*", "$1");
    try (DisposablePostgres live = Extensions.DEBIAN.source().start(Map.of())) {
      live.execute("postgres", "CREATE DATABASE shop");
      live.execute(
          "shop",
          """
          CREATE TABLE orders AS SELECT 'a secret' AS note;
          CREATE ROLE reporting LOGIN PASSWORD 'another'; CREATE ROLE admin SUPERUSER;
          GRANT SELECT ON orders TO reporting;
          SET ROLE admin; GRANT pg_write_all_data TO reporting;
          """);
      String path =
          "%s/scripts:%s:%s"
              .formatted(Launcher.HOME, Extensions.PGVECTOR.programs(), System.getenv("PATH"));
      ProcessBuilder shell =
          Launcher.command(Map.of("LIVE_URL", live.url("postgres", "shop"), "PATH", path));

      assertFindsTheUpdate(
          Launcher.run(shell.command("sh", "-ec", recipe).directory(project.toFile())));
    }
    assertThat(project.resolve("roles.sql")).content().doesNotContain("PASSWORD");
    assertThat(project.resolve("schema.sql")).content().doesNotContain("a secret");
  }

  private Launcher.Outcome verify(String... options) {
    ProcessBuilder command =
        Launcher.command(Map.of(), "verify", "--grants", "grants.sql", "--role", "reporting");
    command.command().addAll(List.of(options));
    return Launcher.run(command.directory(project.toFile()));
  }

  private void assertFindsTheUpdate(Launcher.Outcome outcome) {
    assertThat(outcome.exit()).as(outcome.toString()).isEqualTo(1);
    assertThat(project.resolve("readproof-evidence/report.json"))
        .content()
        .contains("\"not-stopped\"", "UPDATE public.orders");
    assertThat(outcome.out()).contains("UPDATE public.orders");
  }
}
