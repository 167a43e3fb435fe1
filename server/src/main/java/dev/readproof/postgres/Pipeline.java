package dev.readproof.postgres;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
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
 * {@code COMMIT; DELETE …} leaves a transaction. So this class and {@link ResultCollector} use the
 * driver's internal API. After an error PostgreSQL skips the remaining statements.
 */
final class Pipeline {
  private static final int FLAGS =
      QueryExecutor.QUERY_SUPPRESS_BEGIN | QueryExecutor.QUERY_NO_BINARY_TRANSFER;

  /** Each costs the backend memory, and some of our SQL has many forms. */
  private static final int MAX_PREPARED = 100;

  private final QueryExecutor executor;

  /** By their SQL, the least recently used first. */
  private final Map<String, Query> prepared = new LinkedHashMap<>(16, 0.75f, true);

  private boolean keepsStatements;

  Pipeline(QueryExecutor executor) {
    this.executor = executor;
  }

  /** Allows named statements, which are safe only where nobody can replace them unnoticed. */
  void keepStatements(boolean keep) {
    keepsStatements = keep;
    closeAllBut(keep ? MAX_PREPARED : 0);
  }

  /** Runs the steps. {@code maxRows} is the most that any one of them returns, or 0 for all. */
  Results send(List<Step> listed, int maxRows) {
    List<Step> steps = new ArrayList<>(listed);
    steps.removeAll(List.of(Step.NONE));
    List<NativeQuery> natives = new ArrayList<>(steps.size());
    for (Step step : steps) {
      natives.add(new NativeQuery(step.sql, new int[step.params.size()], false, SqlCommand.BLANK));
    }
    Query batch = executor.wrap(natives);
    // This is the driver's own array, so a statement put into it is the one that runs.
    Query[] parts = batch.getSubqueries();
    boolean naming = parts != null && keepsStatements && !reusePrepared(steps, parts);

    int flags = naming ? FLAGS : FLAGS | QueryExecutor.QUERY_ONESHOT;
    if (steps.get(0).kind == Step.Kind.STACKED) {
      flags |= QueryExecutor.QUERY_EXECUTE_AS_SIMPLE;
    }
    ResultCollector collector = new ResultCollector();
    try {
      executor.execute(batch, bind(batch, steps), collector, maxRows, 0, flags);
    } catch (SQLException e) {
      collector.handleError(e);
    }
    Results results = collector.results(steps);
    if (parts != null && naming) {
      rememberPrepared(steps, parts, results);
    }
    return results;
  }

  /** Returns whether every kept step was prepared already. */
  private boolean reusePrepared(List<Step> steps, Query[] parts) {
    boolean all = true;
    for (int i = 0; i < parts.length; i++) {
      if (steps.get(i).isKept()) {
        Query known = prepared.get(steps.get(i).sql);
        all &= known != null;
        parts[i] = known == null ? parts[i] : known;
      }
    }
    return all;
  }

  /** The driver names all of a pipeline's new statements or none, so the rest are closed again. */
  private void rememberPrepared(List<Step> steps, Query[] parts, Results results) {
    for (int i = 0; i < parts.length; i++) {
      Step step = steps.get(i);
      if (step.isKept() && results.completed(step)) {
        prepared.put(step.sql, parts[i]);
      } else if (!prepared.containsValue(parts[i])) {
        parts[i].close();
      }
    }
    closeAllBut(MAX_PREPARED);
  }

  private void closeAllBut(int count) {
    for (Iterator<Query> oldest = prepared.values().iterator(); prepared.size() > count; ) {
      oldest.next().close();
      oldest.remove();
    }
  }

  private static ParameterList bind(Query batch, List<Step> steps) throws SQLException {
    ParameterList parameters = batch.createParameterList();
    int index = 0;
    for (Step step : steps) {
      int type = step.isKept() ? Oid.TEXT : Oid.UNSPECIFIED;
      for (String value : step.params) {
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
