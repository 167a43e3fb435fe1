package dev.readproof.extensions;

import dev.readproof.gate.testdb.DisposablePostgres;
import dev.readproof.gate.witness.Witness;
import dev.readproof.support.Extensions;
import dev.readproof.support.TestDatabase;
import dev.readproof.text.Resources;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Databases that hold every extension which an installation can load. */
final class Installed {
  static final String EVERY_EXTENSION = Resources.read(Installed.class, "every-extension.sql");

  private static final Map<Extensions, TestDatabase> SHARED = new EnumMap<>(Extensions.class);

  private Installed() {}

  /** With the objects of {@code planted.sql}, on a server that a witness can watch. */
  static synchronized TestDatabase on(Extensions installation) {
    return SHARED.computeIfAbsent(installation, Installed::create);
  }

  /** pg_cron can only be created in the database named postgres. */
  static TestDatabase withCron() {
    TestDatabase database = new TestDatabase(on(Extensions.DEBIAN).postgres(), "postgres");
    database.execute("CREATE EXTENSION IF NOT EXISTS pg_cron");
    return database;
  }

  /** The same, on a server that the caller may change and must close. */
  static TestDatabase create(Extensions installation) {
    boolean debian = installation == Extensions.DEBIAN;
    Map<String, String> settings = new HashMap<>(Witness.SETTINGS);
    settings.put("shared_preload_libraries", "pg_stat_statements" + (debian ? ",pg_cron" : ""));
    return TestDatabase.create(
        installation.source().start(settings),
        EVERY_EXTENSION
            + Resources.read(Installed.class, "planted.sql")
            + (debian ? Resources.read(Installed.class, "places.sql") : ""));
  }

  /** The rows of a query that the superuser runs, as text. */
  static List<List<String>> rows(TestDatabase database, String sql) {
    List<List<String>> all = new ArrayList<>();
    try (Connection connection = database.connect(DisposablePostgres.SUPERUSER);
        Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery(sql)) {
      while (rows.next()) {
        List<String> row = new ArrayList<>();
        for (int column = 1; column <= rows.getMetaData().getColumnCount(); column++) {
          row.add(rows.getString(column));
        }
        all.add(row);
      }
    } catch (SQLException e) {
      throw new IllegalStateException(e.getMessage(), e);
    }
    return all;
  }
}
