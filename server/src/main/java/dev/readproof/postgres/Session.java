package dev.readproof.postgres;

import java.sql.SQLException;
import java.util.List;
import org.postgresql.core.BaseConnection;
import org.postgresql.jdbc.PreferQueryMode;

/** What we know of one physical connection. One call uses it at a time. */
final class Session {
  /** Names the level, since a standby refuses SERIALIZABLE, which may be the login's default. */
  static final String BEGIN = "BEGIN ISOLATION LEVEL READ COMMITTED READ ONLY";

  private final Pipeline pipeline;
  private final PreconditionCheck preconditionCheck = new PreconditionCheck();
  private final String login;
  private final boolean oursAlone;
  private boolean doubtful;

  Session(BaseConnection connection, boolean fromOurPool) throws SQLException {
    if (connection.getPreferQueryMode() == PreferQueryMode.SIMPLE) {
      throw new SQLException("preferQueryMode=simple would let stacked statements run.");
    }
    pipeline = new Pipeline(connection.getQueryExecutor());
    Step identity = Step.fresh("SELECT pg_catalog.pg_backend_pid(), SESSION_USER");
    List<Step> steps = List.of(Step.fresh(BEGIN), identity, Step.fresh("ROLLBACK"));
    Results.Result who = pipeline.send(steps, 0).orThrow().get(1);
    login = who.text(1);
    boolean behindPooler = !who.text(0).equals(Integer.toString(pipeline.announcedProcessId()));
    oursAlone = fromOurPool && !behindPooler;
    if (oursAlone) {
      pipeline.keepStatements();
    }
  }

  Pipeline pipeline() {
    return pipeline;
  }

  String login() {
    return login;
  }

  /** False where others use the same backend between our transactions. */
  boolean isOursAlone() {
    return oursAlone;
  }

  /** Marks the connection as one that no later call may get. */
  void distrust() {
    doubtful = true;
  }

  boolean isReusable() {
    return !doubtful && !pipeline.isClosed() && pipeline.isIdle();
  }

  PreconditionCheck preconditionCheck() {
    return preconditionCheck;
  }
}
