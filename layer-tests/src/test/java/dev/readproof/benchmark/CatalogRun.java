package dev.readproof.benchmark;

import dev.readproof.gate.testdb.DisposablePostgres;
import dev.readproof.support.LargeCatalog;
import dev.readproof.support.Launcher;
import dev.readproof.support.TestDatabase;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** One row by key on a large catalog that others keep busy, in turns with a small, quiet one. */
final class CatalogRun {
  private static final int OBJECTS = 20_000;
  private static final int LOCKS = 30_000;
  private static final int TURNS = 50;
  private static final int CALLS_IN_A_TURN = 20;

  private static final String ORDERS =
      """
      CREATE TABLE orders (id int PRIMARY KEY, customer text, total numeric(10,2));
      INSERT INTO orders SELECT n, 'customer-' || n || '.', n FROM generate_series(1, 100000) n;
      CREATE TABLE events (at timestamptz)""";

  private final Figures figures = new Figures();
  private int lastKey;

  void run() throws IOException, InterruptedException, SQLException {
    // Servers of their own, since commits and locks are shared by a whole server.
    Map<String, String> roomForLocks = Map.of("max_locks_per_transaction", "1024");
    try (DisposablePostgres one = DisposablePostgres.start(TestDatabase.MAJOR, roomForLocks);
        DisposablePostgres other = DisposablePostgres.start(TestDatabase.MAJOR, roomForLocks)) {
      TestDatabase small = TestDatabase.create(one, ORDERS);
      TestDatabase large = TestDatabase.create(other, ORDERS);
      LargeCatalog.addFunctionsAndViews(large, OBJECTS);
      small.execute("VACUUM ANALYZE");
      large.execute("VACUUM ANALYZE");
      race(small, large, "Insert rows", "INSERT INTO events VALUES (now())");
      race(small, large, "Replace a temporary view", LargeCatalog.REPLACE_TEMPORARY_VIEW);
      race(small, large, "Replace an unrelated function", LargeCatalog.REPLACE_FUNCTION);
      race(
          small,
          large,
          "Hold 30,000 locks",
          "SELECT count(pg_advisory_lock(n)) FROM generate_series(1, "
              + LOCKS
              + ") n"
              + " WHERE current_setting('application_name') <> 'locked'; SET application_name = locked");
    }
    figures.print();
  }

  /** Another connection runs {@code work} on the large database five times a second. */
  private void race(TestDatabase small, TestDatabase large, String name, String work)
      throws IOException, InterruptedException, SQLException {
    ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
    try (Connection connection = large.connect(DisposablePostgres.SUPERUSER);
        Statement others = connection.createStatement();
        Wire quiet = serve(small);
        Wire busy = serve(large)) {
      var working =
          timer.scheduleAtFixedRate(() -> execute(others, work), 0, 200, TimeUnit.MILLISECONDS);
      for (int turn = 0; turn < TURNS; turn++) {
        read(quiet, name, "Small and quiet, ms");
        read(busy, name, "Large and busy, ms");
        Thread.sleep(50);
      }
      if (!working.cancel(false)) {
        throw new IllegalStateException("The other connection failed: " + name);
      }
      timer.shutdown();
      timer.awaitTermination(1, TimeUnit.MINUTES);
    }
  }

  private static void execute(Statement statement, String sql) {
    try {
      statement.execute(sql);
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  private static Wire serve(TestDatabase database) throws IOException {
    return new Wire(Launcher.command(Map.of("DATABASE_URL", database.readerUrl()), "serve"));
  }

  private void read(Wire server, String row, String column) throws IOException {
    for (int i = 0; i < CALLS_IN_A_TURN; i++) {
      int key = ++lastKey;
      byte[] call =
          Wire.call(key, "run_select", Map.of("sql", "SELECT * FROM orders WHERE id = " + key));
      long started = System.nanoTime();
      server.send(call);
      byte[] reply = server.receive();
      figures.add(row, column, Figures.millisSince(started));
      Wire.check(reply, id -> List.of("customer-" + id + "."));
    }
  }
}
