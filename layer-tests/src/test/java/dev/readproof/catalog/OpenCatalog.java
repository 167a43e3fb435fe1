package dev.readproof.catalog;

import dev.readproof.connection.Destination;
import dev.readproof.connection.Destinations;
import dev.readproof.postgres.Cancellation;
import dev.readproof.postgres.Database;
import dev.readproof.postgres.Limits;
import java.time.Duration;
import java.util.Map;

/** A database's catalog, read in this process. */
final class OpenCatalog implements AutoCloseable {
  private final Database database;

  OpenCatalog(String url) {
    var destination = (Destination.Postgres) Destinations.fromText(url, Map.of());
    database =
        Database.open(destination.endpoint(), new Limits(100, 32_000, Duration.ofMinutes(1)));
  }

  /** As the server and the commands read it. */
  CatalogSource source() {
    return DatabaseCatalog.over(connection());
  }

  /** With nothing around it. */
  CatalogSource connection() {
    return (sql, params) -> database.readCatalog(sql, params, new Cancellation());
  }

  @Override
  public void close() {
    database.close();
  }
}
