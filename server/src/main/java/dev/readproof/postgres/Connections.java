package dev.readproof.postgres;

import java.sql.Connection;
import java.sql.SQLException;

/** Where connections come from: our own pool, or the {@code DataSource} of a library's user. */
interface Connections extends AutoCloseable {
  /** A connection, to be closed after use. Refuses when there is none to be had. */
  Connection borrow(Cancellation cancellation);

  /** Ends a borrowed connection, so that no later call gets it. */
  default void discard(Connection connection) throws SQLException {
    connection.abort(Runnable::run);
  }

  /** One connection turned out to be dead, so the idle ones probably are too. */
  default void distrustIdle() {}

  @Override
  default void close() {}
}
