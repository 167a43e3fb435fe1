package dev.readproof.gate.schema.load;

import dev.readproof.gate.schema.load.folder.History;
import dev.readproof.gate.schema.load.folder.MigrationTool;
import dev.readproof.gate.schema.load.folder.Migrations;
import dev.readproof.gate.schema.load.script.Script;
import dev.readproof.gate.schema.load.script.ScriptStep;
import dev.readproof.gate.testdb.DisposablePostgres;
import dev.readproof.sql.SqlText;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One load of a project's files, with what it has had to supply so far. */
final class Loading {
  private final Databases databases;
  private final @Nullable Supabase supabase;
  private final StandIns standIns = new StandIns();

  Loading(Databases databases, @Nullable HostingPlatform platform) throws SQLException {
    this.databases = databases;
    supabase = platform == null ? null : new Supabase(databases.session());
  }

  Databases databases() {
    return databases;
  }

  StandIns standIns() {
    return standIns;
  }

  List<String> extensions() {
    return supabase == null ? List.of() : supabase.extensions();
  }

  /** Runs a file or a folder in a new session, which takes up the settings made before it. */
  void run(Migrations migrations) throws SQLException {
    databases.reconnect();
    Optional<History> history = migrations.history();
    if (history.isPresent()) {
      databases.session().run(history.get().create());
    }
    List<Script> scripts = migrations.scripts();
    for (int index = 0; index < scripts.size(); index++) {
      Script script = scripts.get(index);
      new ScriptRun(this, script, migrations).run();
      Optional<String> record = history.flatMap(table -> table.record(script));
      if (record.isPresent()) {
        // A project may guard or reshape the table, and then runs its tool in a way that suits.
        databases.session().attempt(record.get());
      }
      if (!migrations.tool().keepsItsSession() && index + 1 < scripts.size()) {
        reset(script, migrations);
      }
    }
  }

  /** Runs one statement of the team's. */
  void run(ScriptStep step) throws SQLException {
    if (supabase == null || !supabase.standsInFor(step, databases.session())) {
      standIns.run(step, databases.session());
    }
  }

  /** Gives the roles that no file defined, of which none may be under test. */
  List<String> finish(List<String> tested) throws SQLException {
    if (supabase != null) {
      supabase.restoreItsGrants(databases.session());
    }
    List<String> undefined = standIns.finish(databases.session());
    for (String role : tested) {
      if (undefined.contains(role) || !databases.session().roles().contains(role)) {
        throw new LoadFailure(
            ("Nothing defines the role %s, so its attributes and memberships are not known. Give its"
                    + " name in its exact case, and create it as it is in production, in the --grants"
                    + " or a --before file. `pg_dumpall --roles-only` writes such a file.")
                .formatted(SqlText.identifier(role)));
      }
    }
    return undefined;
  }

  /** Whoever creates a table owns it, so it matters whether a SET ROLE lasts into the next file. */
  private void reset(Script script, Migrations migrations) throws SQLException {
    LoadSession session = databases.session();
    if (migrations.tool() != MigrationTool.FLYWAY
        && !session.run("SELECT current_user").contains(DisposablePostgres.SUPERUSER)) {
      throw new LoadFailure(
          "%s ends as another role, and tools differ on whether the next file runs as that one. %s"
              .formatted(script.name(), migrations.advice()));
    }
    session.run("DISCARD ALL");
  }
}
