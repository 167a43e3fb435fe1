package dev.readproof.support;

import dev.readproof.gate.testdb.DisposablePostgres;
import dev.readproof.sql.SqlText;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/** A new database on a PostgreSQL that all tests of one version share. */
public record TestDatabase(DisposablePostgres postgres, String name) {
  /** The version under test: {@code -Dreadproof.postgres=15} picks another. */
  public static final int MAJOR =
      Integer.getInteger("readproof.postgres", DisposablePostgres.DEFAULT_MAJOR);

  private static final Map<Integer, DisposablePostgres> SHARED = new ConcurrentHashMap<>();
  private static final AtomicInteger COUNT = new AtomicInteger();

  public static TestDatabase create(String setupSql) {
    return create(MAJOR, setupSql);
  }

  public static TestDatabase create(int major, String setupSql) {
    return create(
        SHARED.computeIfAbsent(major, key -> DisposablePostgres.start(key, Map.of())), setupSql);
  }

  /** Runs {@code setupSql} as the superuser, then lets {@link #reader} read all that it made. */
  public static TestDatabase create(DisposablePostgres postgres, String setupSql) {
    TestDatabase database = new TestDatabase(postgres, "test_" + COUNT.incrementAndGet());
    postgres.execute("postgres", "CREATE DATABASE " + database.name);
    database.createLogin(database.reader());
    database.execute("REVOKE CREATE ON SCHEMA public FROM PUBLIC");
    database.execute(setupSql);
    database.execute(
        """
        DO $$ DECLARE s name; BEGIN
          FOR s IN SELECT nspname FROM pg_namespace
                   WHERE nspname !~ '^pg_' AND nspname <> 'information_schema' LOOP
            EXECUTE format('GRANT USAGE ON SCHEMA %1$I TO READER;'
                           'GRANT SELECT ON ALL TABLES IN SCHEMA %1$I TO READER', s);
          END LOOP;
        END $$"""
            .replace("READER", database.reader()));
    return database;
  }

  /** A SELECT-only login. Logins are shared by the cluster, so each has the database's name. */
  public String reader() {
    return name + "_reader";
  }

  public void createLogin(String login) {
    execute(
        "CREATE ROLE "
            + SqlText.identifier(login)
            + " LOGIN PASSWORD "
            + SqlText.literal(postgres.password()));
  }

  public String url(String login) {
    return postgres.url(login, name);
  }

  public String readerUrl() {
    return url(reader());
  }

  public String superuserUrl() {
    return url(DisposablePostgres.SUPERUSER);
  }

  public Connection connect(String login) throws SQLException {
    return postgres.connect(login, name);
  }

  /** Runs statements as the superuser. */
  public void execute(String sql) {
    postgres.execute(name, sql);
  }

  /** The first value of a query, run as the superuser. */
  public String value(String sql) {
    try (Connection connection = connect(DisposablePostgres.SUPERUSER);
        Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery(sql)) {
      rows.next();
      return rows.getString(1);
    } catch (SQLException e) {
      throw new IllegalStateException(e.getMessage(), e);
    }
  }
}
