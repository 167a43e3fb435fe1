package dev.readproof.gate.testdb;

import java.sql.SQLException;
import java.util.Map;

/** A program that starts the given image, and prints what its server says of itself. */
public final class DescribesAContainer {
  static final String EXPECTED = "postgres on 77 it's $HOME";

  private DescribesAContainer() {}

  public static void main(String[] arguments) throws SQLException {
    System.out.println(describe(arguments[0]));
  }

  static String describe(String image) throws SQLException {
    Map<String, String> settings =
        Map.of("max_locks_per_transaction", "77", "cluster_name", "it's $HOME");
    try (DisposablePostgres postgres = PostgresSource.container(image).start(settings);
        SqlSession session =
            new SqlSession(postgres.connect(DisposablePostgres.SUPERUSER, "postgres"))) {
      return session
          .values(
              "SELECT concat_ws(' ', current_user, current_setting('is_superuser'),"
                  + " current_setting('max_locks_per_transaction'), current_setting('cluster_name'))")
          .get(0);
    }
  }
}
