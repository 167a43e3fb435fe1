package dev.readproof.postgres;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What is left when the transaction layer is switched off: the limits, and plain autocommit, in
 * which stacked statements run and writes land.
 */
final class UnguardedAutocommit implements Execution {
  private final Step settings;

  UnguardedAutocommit(PinnedSettings settings) {
    this.settings = settings.forSession();
  }

  @Override
  public Outcome run(
      Session session, Query query, @Nullable Precondition precondition, Cancellation cancellation)
      throws SQLException {
    List<Step> before = new ArrayList<>(List.of(settings));
    if (precondition != null) {
      before.add(session.preconditionCheck().step(precondition));
    }
    Results ready = cancellation.during(session.pipeline(), before, 0);
    if (precondition != null && !session.preconditionCheck().settle(ready, 1)) {
      return run(session, query, precondition, cancellation);
    }
    ready.orThrow();

    List<Step> whole = List.of(Step.fresh(query.sql(), query.params()));
    Results results = cancellation.during(session.pipeline(), whole, query.maxRows() + 1);
    if (Failures.isStacked(results.getException())) {
      // PostgreSQL does the splitting. The driver's own can see a statement inside a comment,
      // which would let one past the AST layer.
      List<Step> stacked = List.of(new Step(query.sql(), List.of(), Step.Kind.STACKED));
      results = cancellation.during(session.pipeline(), stacked, 0);
    }
    SQLException error = results.getException();
    if (error != null) {
      // It may have written, so it must not be tried again like a read.
      throw Failures.of(error);
    }
    return new Outcome(results.get(results.count() - 1), List.of());
  }
}
