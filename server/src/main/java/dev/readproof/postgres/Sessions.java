package dev.readproof.postgres;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.function.Function;
import org.postgresql.core.BaseConnection;

/** Lends out sessions. None is tested before use, as that costs a round trip. */
final class Sessions {
  /** Something has deallocated one of our prepared statements. */
  private static final String STATEMENT_GONE = "26000";

  /** Makes the session of a connection that is seen for the first time. */
  interface Opener {
    Session open(BaseConnection connection) throws SQLException;
  }

  private final Connections connections;
  private final Opener opener;
  private final Map<BaseConnection, Session> known =
      Collections.synchronizedMap(new WeakHashMap<>());

  Sessions(Connections connections, Opener opener) {
    this.connections = connections;
    this.opener = opener;
  }

  /**
   * Runs the work, and once more on a new connection if the first turns out to be dead.
   *
   * @throws DriverFailure if a statement fails
   */
  <T> T with(Cancellation cancellation, Function<Session, T> work) {
    for (boolean firstTry = true; ; firstTry = false) {
      try (Connection connection = connections.borrow(cancellation)) {
        BaseConnection physical = connection.unwrap(BaseConnection.class);
        Session session = known.get(physical);
        try {
          if (session == null) {
            session = opener.open(physical);
            known.put(physical, session);
          }
          return work.apply(session);
        } catch (DriverFailure failure) {
          SQLException e = failure.error;
          cancellation.refuseIfCancelled();
          if (Failures.isOverdue(e) || Failures.isTooLarge(e)) {
            // We hung up, but the backend may not have noticed.
            physical.getQueryExecutor().sendQueryCancel();
            throw failure;
          }
          if (session != null && STATEMENT_GONE.equals(e.getSQLState())) {
            session.retire();
          }
          if (!firstTry
              || !physical.isClosed()
              || Failures.TRANSACTION_TIMEOUT.equals(e.getSQLState())
              || (session != null && session.isRetryForbidden())) {
            throw failure;
          }
          connections.distrustIdle();
        } finally {
          if (session == null || !session.isReusable()) {
            connections.discard(connection);
          }
        }
      } catch (SQLException e) {
        throw Failures.of(e);
      }
    }
  }
}
