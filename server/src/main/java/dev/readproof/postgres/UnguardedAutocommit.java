package dev.readproof.postgres;

import java.sql.SQLException;
import java.util.List;

/**
 * What is left when the transaction layer is switched off: the limits, and plain autocommit, in
 * which stacked statements run and writes land.
 */
public final class UnguardedAutocommit implements Execution {
  private final Step settings;

  public UnguardedAutocommit(PinnedSettings settings) {
    this.settings = settings.forSession();
  }

  @Override
  public Outcome run(Session session, Query query, QueryTerms terms, Cancellation cancellation) {
    // Nothing here would notice if the caller replaced one of them.
    session.pipeline().keepStatements(false);
    session.send(List.of(settings, terms.preconditionStep()), 0, cancellation).orThrow();

    List<Step> whole = List.of(Step.fresh(query.sql(), query.params()));
    Results results = session.send(whole, query.maxRows() + 1, cancellation);
    if (Failures.isStacked(results.error())) {
      // PostgreSQL does the splitting. The driver's own can see a statement inside a comment,
      // which would let one past the AST layer.
      List<Step> stacked = List.of(new Step(query.sql(), List.of(), Step.Kind.STACKED));
      results = session.send(stacked, 0, cancellation);
    }
    SQLException error = results.error();
    if (error != null) {
      // It may have written, so it must not be tried again like a read.
      throw Failures.of(error);
    }
    return new Outcome(results.last(), List.of());
  }
}
