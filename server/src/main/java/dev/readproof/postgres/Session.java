package dev.readproof.postgres;

import java.sql.SQLException;
import java.util.List;
import org.postgresql.core.BaseConnection;
import org.postgresql.jdbc.PreferQueryMode;

/** One physical connection, and what we know of it. One call uses it at a time. */
public final class Session {
  /** Names the level, since a standby refuses SERIALIZABLE, which may be the login's default. */
  public static final String BEGIN = "BEGIN ISOLATION LEVEL READ COMMITTED READ ONLY";

  private final Pipeline pipeline;
  private final String login;
  private final boolean oursAlone;
  private boolean retired;

  Session(BaseConnection connection, boolean fromOurPool) throws SQLException {
    if (connection.getPreferQueryMode() == PreferQueryMode.SIMPLE) {
      throw new SQLException("preferQueryMode=simple would let stacked statements run.");
    }
    pipeline = new Pipeline(connection.getQueryExecutor());
    Step identity = Step.fresh("SELECT pg_catalog.pg_backend_pid(), SESSION_USER");
    Results.Result who =
        send(List.of(Step.fresh(BEGIN), identity, Step.fresh("ROLLBACK"))).of(identity);
    login = who.text(1);
    boolean behindPooler = !who.text(0).equals(Integer.toString(pipeline.announcedProcessId()));
    oursAlone = fromOurPool && !behindPooler;
    pipeline.keepStatements(oursAlone);
  }

  /**
   * Sends the steps in one round trip. After an error PostgreSQL skips the rest.
   *
   * @param maxRows the most rows that any one step returns, or 0 for all
   */
  public Results send(List<Step> steps, int maxRows, Cancellation cancellation) {
    return cancellation.during(pipeline, steps, maxRows);
  }

  /** The same, for steps that must run although the call was cancelled. */
  public Results send(List<Step> steps) {
    return pipeline.send(steps, 0);
  }

  /** Ends the transaction that an error has left open, if there is one. */
  public void rollBack() {
    if (!pipeline.isIdle() && !pipeline.isClosed()) {
      send(List.of(Step.fresh("ROLLBACK")));
    }
  }

  /** False where others use the same backend between our transactions. */
  public boolean isOursAlone() {
    return oursAlone;
  }

  /** Marks the connection as one that no later call may get. */
  public void retire() {
    retired = true;
  }

  public boolean isClosed() {
    return pipeline.isClosed();
  }

  boolean isReusable() {
    return !retired && !pipeline.isClosed() && pipeline.isIdle();
  }

  Pipeline pipeline() {
    return pipeline;
  }

  String login() {
    return login;
  }
}
