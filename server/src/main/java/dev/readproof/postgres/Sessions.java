package dev.readproof.postgres;

import dev.readproof.error.Alarm;
import dev.readproof.error.Refusal;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.function.Function;
import org.postgresql.core.BaseConnection;

/** Lends out sessions, and decides what follows when one turns out to be dead. */
final class Sessions {
  /** Makes the session of a connection that is seen for the first time. */
  interface Opener {
    Session open(BaseConnection connection) throws SQLException;
  }

  /** The work failed, and its connection is gone. */
  private static final class Lost extends Exception {
    private static final long serialVersionUID = 1L;

    final DriverFailure failure;
    final transient Wire wire;

    Lost(DriverFailure failure, Wire wire) {
      super(null, null, false, false);
      this.failure = failure;
      this.wire = wire;
    }
  }

  private final Connections connections;
  private final Opener opener;
  private final Alarm alarm;
  private final Map<BaseConnection, Session> known =
      Collections.synchronizedMap(new WeakHashMap<>());

  Sessions(Connections connections, Opener opener) {
    this.connections = connections;
    this.opener = opener;
    alarm = connections.alarm();
    connections.prepareWith(this::sessionOf);
  }

  /**
   * Runs the work, and once more on a new connection if the first was dead before the work reached
   * it. What PostgreSQL began is never run again: someone may have ended it on purpose, or it may
   * be what brought the backend down.
   *
   * @throws DriverFailure if a statement fails
   */
  <T> T with(Cancellation cancellation, Function<Session, T> work) {
    try {
      try {
        return attempt(cancellation, work);
      } catch (Lost lost) {
        bury(lost, cancellation);
        if (lost.wire.acknowledged
            || Silence.behind(lost.failure.error) == Silence.Kind.AT_POOLER) {
          throw lost.failure;
        }
        return attempt(cancellation, work);
      }
    } catch (Lost again) {
      bury(again, cancellation);
      tellIfUnreachable(Failures.of(again.failure.error));
      throw again.failure;
    } catch (DriverFailure failure) {
      tellIfUnreachable(Failures.of(failure.error));
      throw failure;
    } catch (Refusal refusal) {
      tellIfUnreachable(refusal);
      throw refusal;
    }
  }

  private <T> T attempt(Cancellation cancellation, Function<Session, T> work) throws Lost {
    try (Connections.Lease lease = connections.borrow(cancellation)) {
      Session session = null;
      try {
        session = sessionOf(lease.connection());
        return use(session, cancellation, work);
      } finally {
        if (session == null || !session.isReusable()) {
          lease.discard();
        }
      }
    } catch (SQLException e) {
      throw Failures.of(e);
    }
  }

  private Session sessionOf(Connection connection) throws SQLException {
    BaseConnection physical = connection.unwrap(BaseConnection.class);
    Session session = known.get(physical);
    if (session == null) {
      session = opener.open(physical);
      known.put(physical, session);
    }
    return session;
  }

  private <T> T use(Session session, Cancellation cancellation, Function<Session, T> work)
      throws Lost {
    Wire wire = session.wire();
    wire.call = cancellation;
    wire.acknowledged = false;
    try {
      return work.apply(session);
    } catch (DriverFailure failure) {
      if (session.isClosed()) {
        throw new Lost(failure, wire);
      }
      cancellation.refuseIfOver();
      throw failure;
    } finally {
      if (wire.acknowledged) {
        alarm.clear();
      }
    }
  }

  /** Refuses if the fault was the query's or the call's, and not the connection's. */
  private void bury(Lost lost, Cancellation cancellation) {
    SQLException error = lost.failure.error;
    boolean silent = Silence.behind(error) != null;
    boolean overran =
        Silence.behind(error) == Silence.Kind.STILL_ANSWERING
            || (silent && lost.wire.acknowledged && isStillRunning(lost.wire, cancellation));
    if (silent || Failures.isTooLarge(error)) {
      // We hung up, but the backend may not have noticed.
      lost.wire.cancelInBackground();
    }
    if (!overran && !Failures.isTooLarge(error)) {
      connections.distrustIdle();
    }
    cancellation.refuseIfOver();
    if (overran) {
      throw Overrun.refusal(lost.wire.timeout);
    }
  }

  private boolean isStillRunning(Wire abandoned, Cancellation cancellation) {
    return cancellation.within(
        TimeoutCauses.MAX_TIME,
        () -> {
          try {
            return attempt(cancellation, session -> Overrun.isSeenBy(session, abandoned));
          } catch (Lost | DriverFailure | Refusal noAnswer) {
            return false;
          }
        });
  }

  PoolState poolState() {
    return connections.state();
  }

  private void tellIfUnreachable(Refusal refusal) {
    Outage outage = Outage.behind(refusal);
    if (outage != null) {
      alarm.raise(outage.name(), refusal);
    }
  }
}
