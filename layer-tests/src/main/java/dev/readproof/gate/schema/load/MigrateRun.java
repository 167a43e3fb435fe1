package dev.readproof.gate.schema.load;

import dev.readproof.gate.testdb.DisposablePostgres;
import dev.readproof.text.Resources;
import java.sql.SQLException;
import java.util.List;

/** Runs the team's command, and makes sure that it was the disposable database that it migrated. */
record MigrateRun(MigrateCommand command, DisposablePostgres postgres, Databases databases) {
  /** Its own work is counted under another database's name. */
  private static final String VANTAGE_POINT = "template1";

  private static final String OTHER_CLIENTS =
      "SELECT pid FROM pg_catalog.pg_stat_activity"
          + " WHERE backend_type = 'client backend' AND pid <> pg_catalog.pg_backend_pid()";

  /** After a schema has been loaded there may be nothing to migrate. Before, there must be. */
  void run(boolean mustCreate) throws SQLException {
    List<String> tables = databases.tables();
    String database = databases.leave();
    List<String> transactions = transactions();
    String output = command.run(postgres, database);
    if (transactions().equals(transactions)) {
      throw new LoadFailure(
          "The --migrate command never connected to the disposable database. Make it use {url} or"
              + " DATABASE_URL, and check which database it did use. "
              + output);
    }
    databases.reconnect();
    if (mustCreate && tables.containsAll(databases.tables())) {
      throw new LoadFailure(
          "The --migrate command made no table or view in the disposable database, other than a"
              + " record of migrations. "
              + output);
    }
  }

  private List<String> transactions() throws SQLException {
    try (LoadSession session = new LoadSession(postgres, VANTAGE_POINT)) {
      session.run(Resources.read(MigrateRun.class, "await-quiet.sql"));
      if (!session.run(OTHER_CLIENTS).isEmpty()) {
        throw new LoadFailure(
            "The --migrate command ended, but left something connected. It must wait for its work.");
      }
      return session.run(
          "SELECT sum(xact_commit + xact_rollback) FROM pg_catalog.pg_stat_database"
              + " WHERE datname <> current_database()");
    }
  }
}
