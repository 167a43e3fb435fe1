package dev.readproof.gate.schema.load.folder;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.readproof.gate.schema.load.LoadFailure;
import dev.readproof.gate.schema.load.script.ScriptReader;
import dev.readproof.gate.schema.load.script.ScriptStep;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What is run from a folder, and when the gate will not say. No database is needed for that. */
class MigrationsTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "beforeMigrate.sql V1__a.sql z/V1.2__b.sql V1_10__c.sql a/V2__d.SQL V10__e.sql R__a.sql R__a_b.sql afterMigrateApplied.sql afterMigrate.sql, U2__d.sql afterClean.sql V57__readme.md",
    "V1__a.sql afterEachMigrate.sql V2__b.sql afterEachMigrate.sql, afterMigrateError.sql",
    "B2__all.sql V3__c.sql, B1__old.sql V1__a.sql V2__b.sql",
    "0_init/migration.sql 20300101_a/migration.sql 20300102_b/migration.sql, migration_lock.toml .old/a.sql",
    "20_b/migration.sql 3_a/migration.sql, migration_lock.toml",
    "2_a.up.sql 10_b.up.sql, 2_a.down.sql 10_b.down.sql",
    "00000000000000_diesel_initial_setup/up.sql 20170101000000_revoke/up.sql 2018-01-01-000000_grant/up.sql 20190101000000_c/up.sql, 2018-01-01-000000_grant/down.sql 2018-01-01-000000_grant/metadata.toml rows.sql",
    "1_a_up.sql 2_drill_down.sql, 1_a_down.sql down/2.sql",
    "001.do.a.sql, 001.undo.a.sql",
    "1_a.sql 2_revert_grant.sql, 1_a_rollback.sql rollbacks/1_a.sql",
    "1_a.sql 2_b.sql 10_c.sql, README.md",
    "patch-01.sql patch-02.sql, .gitkeep",
    "003_a.sql 003_b.sql, seed.sql"
  })
  void runsTheseInOrderAndListsTheRest(String run, String leftOut) throws IOException {
    Migrations migrations = read(folder, leftOut + " " + run + " grants.sql");

    assertThat(migrations.scripts())
        .map(script -> relative(script.name()))
        .containsExactly(run.split(" "));
    assertThat(migrations.leftOut())
        .map(each -> relative(each.subject()))
        .containsExactlyInAnyOrder(leftOut.split(" "));
  }

  @ParameterizedTest
  @CsvSource({
    "legacy/V1__init.sql 001.sql 002_grant.sql, 001.sql, flyway",
    "V1__a.sql v2__grant.sql, v2__grant.sql, flyway",
    "V1__a.sql V1.0__b.sql, same version, flyway",
    "V1__a.sql V2__b.java, V2__b.java, flyway",
    "V1__a.sql V1__a.sql.conf, V1__a.sql.conf, flyway",
    "1_a/up.sql 002_grant.sql, 002_grant.sql, diesel",
    "2_a/up.sql 10_b/up.sql, runs first, diesel",
    "1_a/migration.sql 10_b/migration.sql migration_lock.toml, runs first, prisma",
    "1_a/migration.sql 2_b/migrate.sql, 2_b/migrate.sql, prisma",
    "20240101000000_a.sql 20240201120000_revoke.sql 20240315_grant.sql, runs first, COMMAND",
    "0_a.sql 9_revoke.sql 10_grant.sql, runs first, COMMAND",
    "1_revoke.sql 1.1_grant.sql, runs first, COMMAND",
    "001_B.sql 001_a.sql, runs first, COMMAND",
    "001_grant.sql pending/002_revoke.sql, pending/002_revoke.sql, COMMAND",
    "001.sql 002_grant.pgsql, 002_grant.pgsql, COMMAND",
    "001.sql 002_revoke.SQL, 002_revoke.SQL, COMMAND",
    "001.sql 003_grant.js, 003_grant.js, COMMAND",
    "001.sql 002.sql order.txt, order.txt, COMMAND",
    "1_a.up.sql 2_b.sql, .up.sql, COMMAND",
    "1_a.up.sql 2_b.down.sql, could undo, COMMAND",
    "3_grant.sql 3_rollback_all.sql, could undo, COMMAND",
    "CreateTables.sql DropTables.sql, in what order, COMMAND",
    "README.md, no .sql migration, COMMAND",
    "20300101000000_create_users.rb, create_users.rb, rails",
    "0001_initial.py, 0001_initial.py, manage.py",
    "001.sql db.changelog-master.xml, changelog, liquibase",
    "sqitch.plan, sqitch.plan, sqitch"
  })
  void willNotGuess(String names, String cause, String tool) throws IOException {
    assertThatThrownBy(() -> read(folder, names))
        .isInstanceOf(LoadFailure.class)
        .hasMessageContaining(cause)
        .hasMessageMatching("(?s).*--migrate '.*" + tool + ".*'");
  }

  @Test
  void aFileWithNoPlaceInTheOrderMustNotChangeRights() throws IOException {
    write("roles.sql", "GRANT ALL ON t TO reader");

    assertThatThrownBy(() -> read(folder, "001.sql")).hasMessageContaining("roles.sql");
  }

  @Test
  void flywaysClassesAreFoundBesideItsResources() throws IOException {
    write("src/main/java/db/migration/V2__Grant.java", "class V2__Grant {}");

    assertThatThrownBy(() -> read(folder.resolve("src/main/resources/db/migration"), "V1__a.sql"))
        .hasMessageContainingAll("V2__Grant.java", "--migrate");
  }

  @Test
  void drizzleFollowsItsJournal() throws IOException {
    write("meta/_journal.json", "{\"entries\": [{\"tag\": \"0001_b\"}, {\"tag\": \"0000_a\"}]}");

    assertThat(read(folder, "0000_a.sql 0001_b.sql").scripts())
        .map(script -> relative(script.name()))
        .containsExactly("0001_b.sql", "0000_a.sql");
  }

  @ParameterizedTest
  @CsvSource({
    "-- migrate:up, -- migrate:down, 10_b.sql 9_a.sql",
    "-- +goose Up, -- +goose Down, 9_a.sql 10_b.sql",
    "-- +migrate Up, -- +migrate Down notransaction, 9_a.sql 10_b.sql",
    "'# --- !Ups', '# --- !Downs', 9_a.sql 10_b.sql",
    "'', ---- create above / drop below ----, 9_a.sql 10_b.sql",
    "-- Up Migration, -- Down Migration, 1_a.sql 2_b.sql",
    "'', -- //@UNDO, 1_a.sql 2_b.sql"
  })
  void markersLeaveOutTheWayBackAndDecideTheOrder(String up, String down, String order)
      throws IOException {
    for (String name : order.split(" ", -1)) {
      write(name, up + "\nGRANT 1;\n" + down + "\nREVOKE 1;");
    }
    Migrations migrations = read(folder, order);

    assertThat(migrations.scripts())
        .map(script -> relative(script.name()))
        .containsExactly(order.split(" "));
    assertThat(statements(migrations)).containsExactly("GRANT 1", "GRANT 1");
    assertThat(migrations.leftOut()).hasSize(2);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "-- Down migration",
        "-- migrate:down",
        "-- +goose Down",
        "-- +migrate Down",
        "-- !Downs"
      })
  void aDownMarkerCountsOnlyAfterItsOwnUpMarker(String down) throws IOException {
    write("plain/001.sql", "CREATE 1;\n" + down + "\n-- REVOKE 1;\nGRANT 1;");
    write("flyway/V1__a.sql", "-- Up migration\nCREATE 1;\n" + down + "\n-- REVOKE 1;\nGRANT 1;");

    assertThat(statements(read(folder.resolve("plain"), "001.sql"))).contains("GRANT 1");
    assertThat(statements(read(folder.resolve("flyway"), "V1__a.sql"))).contains("GRANT 1");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "GRANT 1;\n-- migrate:down\nREVOKE 1;",
        "-- +goose Up\nGRANT 1;\n-- migrate:down\nREVOKE 1;",
        "-- Down migration below\nGRANT 1;\n-- down\nDROP 1;",
        "GRANT 1;\n-- @down\nREVOKE 1;",
        "GRANT 1;\n/* ==== ROLLBACK ==== */\nREVOKE 1;",
        "-- Up migration\nCREATE 1;\n-- Down migration\n-- REVOKE 1;\nGRANT 1;",
        "CREATE 1;\n-- //@UNDO\nGRANT 1;",
        "GRANT 1;\n-- +goose Up\nCREATE 1;",
        "--liquibase formatted sql\n--changeset a:1 context:test\nREVOKE 1;",
        "--! Previous: -\nCREATE 1;",
        "GRANT UPDATE ON t TO \"${reader}\";",
        "GRANT UPDATE ON t TO \"{{ .reader }}\";",
        "GRANT UPDATE ON t TO \":DATABASE_VISITOR\";",
        "GRANT UPDATE ON t TO \"__READER__\";",
        "DO $$ BEGIN IF to_regrole('$READER') IS NOT NULL THEN GRANT 1; END IF; END $$;"
      })
  void willNotGuessWhatAFileMeans(String text) throws IOException {
    write("001.sql", text);

    assertThatThrownBy(() -> read(folder, "001.sql"))
        .hasMessageContainingAll("001.sql", "--migrate '");
  }

  @Test
  void dataThatLooksLikeAPlaceholderIsOneOnlyToFlyway() throws IOException {
    String insert = "INSERT INTO mail VALUES ('We grant you ${days} days')";
    write("plain/001.sql", insert);
    write("flyway/V1__a.sql", insert);

    assertThat(statements(read(folder.resolve("plain"), "001.sql"))).containsExactly(insert);
    assertThatThrownBy(() -> read(folder.resolve("flyway"), "V1__a.sql"))
        .hasMessageContaining("${days}");
  }

  /** Gives each file that the test has not written a harmless statement. */
  private Migrations read(Path migrations, String names) throws IOException {
    for (String name : names.split(" ", -1)) {
      if (!Files.exists(migrations.resolve(name))) {
        write(migrations.resolve(name).toString(), "INSERT INTO t DEFAULT VALUES");
      }
    }
    return Migrations.ofFolder(
        migrations, List.of(folder.resolve("grants.sql")), new ScriptReader(List.of(folder)));
  }

  private void write(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    Files.writeString(folder.resolve(name), text);
  }

  private String relative(String name) {
    return folder.relativize(Path.of(name)).toString();
  }

  private static List<String> statements(Migrations migrations) {
    return migrations.scripts().stream()
        .flatMap(script -> script.steps().stream())
        .map(ScriptStep::text)
        .toList();
  }
}
