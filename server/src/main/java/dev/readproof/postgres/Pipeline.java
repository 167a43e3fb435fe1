package dev.readproof.postgres;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.postgresql.core.NativeQuery;
import org.postgresql.core.Oid;
import org.postgresql.core.ParameterList;
import org.postgresql.core.Query;
import org.postgresql.core.QueryExecutor;
import org.postgresql.core.SqlCommand;
import org.postgresql.core.TransactionState;

/**
 * Sends several statements in one round trip, each as one Parse message with its text untouched.
 * JDBC cannot do that: the driver splits text at {@code ;} and runs every piece, which is how
 * {@code COMMIT; DELETE …} leaves a transaction. So this class and {@link Results} use the driver's
 * internal API. After an error PostgreSQL skips the remaining statements.
 */
final class Pipeline {
  private static final int FLAGS =
      QueryExecutor.QUERY_SUPPRESS_BEGIN | QueryExecutor.QUERY_NO_BINARY_TRANSFER;

  private final QueryExecutor executor;
  private final Map<String, Query> prepared = new HashMap<>();
  private boolean keepsStatements;

  Pipeline(QueryExecutor executor) {
    this.executor = executor;
  }

  /** Allows named statements, which only a connection that is ours alone can hold. */
  void keepStatements() {
    keepsStatements = true;
  }

  /** Whether sending these steps by themselves would make later pipelines faster. */
  boolean wouldPrepare(Step step) {
    return keepsStatements && step.kind() == Step.Kind.KEPT && !prepared.containsKey(step.sql());
  }

  /**
   * Runs the steps. The driver names all of a pipeline's new statements or none, so kept ones
   * become prepared only in a pipeline with no fresh one.
   *
   * @param maxRows the most rows that any one statement returns, or 0 for all
   */
  Results send(List<Step> steps, int maxRows) {
    List<NativeQuery> natives = new ArrayList<>(steps.size());
    boolean naming = keepsStatements;
    for (Step step : steps) {
      natives.add(
          new NativeQuery(step.sql(), new int[step.params().size()], false, SqlCommand.BLANK));
      naming &= step.kind() == Step.Kind.KEPT;
    }
    Query batch = executor.wrap(natives);
    Query[] parts = batch.getSubqueries();
    for (int i = 0; parts != null && i < parts.length; i++) {
      Step step = steps.get(i);
      if (step.kind() == Step.Kind.KEPT) {
        if (naming) {
          prepared.putIfAbsent(step.sql(), parts[i]);
        }
        parts[i] = prepared.getOrDefault(step.sql(), parts[i]);
      }
    }
    Results results = new Results();
    try {
      int flags = naming && parts != null ? FLAGS : FLAGS | QueryExecutor.QUERY_ONESHOT;
      if (steps.get(0).kind() == Step.Kind.STACKED) {
        flags |= QueryExecutor.QUERY_EXECUTE_AS_SIMPLE;
      }
      executor.execute(batch, bind(batch, steps), results, maxRows, 0, flags);
    } catch (SQLException e) {
      results.handleError(e);
    }
    return results;
  }

  private static ParameterList bind(Query batch, List<Step> steps) throws SQLException {
    ParameterList parameters = batch.createParameterList();
    int index = 0;
    for (Step step : steps) {
      int type = step.kind() == Step.Kind.KEPT ? Oid.TEXT : Oid.UNSPECIFIED;
      for (String value : step.params()) {
        if (value == null) {
          parameters.setNull(++index, type);
        } else {
          parameters.setStringParameter(++index, value, type);
        }
      }
    }
    return parameters;
  }

  boolean isIdle() {
    return executor.getTransactionState() == TransactionState.IDLE;
  }

  boolean isClosed() {
    return executor.isClosed();
  }

  /** The process id that the peer announced. A pooler makes one up. */
  int announcedProcessId() {
    return executor.getBackendPID();
  }

  /** Asks PostgreSQL, over a new socket, to stop the running statement. */
  void cancel() {
    try {
      executor.sendQueryCancel();
    } catch (SQLException unreachable) {
      // The statement timeout still ends it.
    }
  }
}
