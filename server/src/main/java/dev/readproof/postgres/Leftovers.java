package dev.readproof.postgres;

import dev.readproof.text.Resources;
import java.util.ArrayList;
import java.util.List;

/**
 * The prepared statements and advisory locks of a backend, which outlive a rollback. Behind a
 * pooler they may be another client's, so they are removed only if the caller has added to them.
 */
record Leftovers(String statements, String locks) {
  static final Leftovers NONE = new Leftovers("{}", "{}");

  // All are fresh, because the caller's statement could have replaced a prepared one.
  static final Step LIST = step("leftovers.sql");
  private static final Step REQUIRE_CLEAN_OWN = step("require-clean-own.sql");
  private static final Step REQUIRE_CLEAN_SHARED = step("require-clean-shared.sql");
  private static final Step BEGIN = Step.fresh(Session.BEGIN);
  private static final Step ROLLBACK = Step.fresh("ROLLBACK");

  static Leftovers of(Results.Result listed) {
    return new Leftovers(listed.text(0), listed.text(1));
  }

  /** Fails if anything is left. The transaction then stays open, and a pooler on this backend. */
  static Step requireClean(Session session) {
    return session.isOursAlone() ? REQUIRE_CLEAN_OWN : REQUIRE_CLEAN_SHARED;
  }

  /**
   * Ends a failed transaction, and removes what the caller's statement added to these leftovers.
   *
   * @return whether it had prepared a statement, or that could not be ruled out
   */
  boolean restore(Session session) {
    Pipeline pipeline = session.pipeline();
    List<Step> usually = List.of(ROLLBACK, BEGIN, requireClean(session), ROLLBACK);
    if (equals(NONE) && pipeline.send(usually, 0).getException() == null) {
      return false;
    }
    Results listed = pipeline.send(List.of(ROLLBACK, BEGIN, LIST), 0);
    Leftovers now = listed.getException() == null ? of(listed.get(2)) : new Leftovers("", "");
    boolean prepared = !now.statements.equals(statements);
    List<Step> steps = new ArrayList<>(List.of(ROLLBACK, BEGIN));
    if (prepared) {
      steps.add(Step.fresh("DEALLOCATE ALL"));
    }
    if (!now.locks.equals(locks)) {
      steps.add(Step.fresh("SELECT pg_catalog.pg_advisory_unlock_all()"));
    }
    steps.add(ROLLBACK);
    if (pipeline.send(steps, 0).getException() != null || prepared) {
      session.distrust();
    }
    return prepared;
  }

  private static Step step(String resource) {
    return Step.fresh(Resources.read(Leftovers.class, resource));
  }
}
