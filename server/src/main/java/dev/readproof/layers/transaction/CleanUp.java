package dev.readproof.layers.transaction;

import dev.readproof.postgres.Results;
import dev.readproof.postgres.Session;
import dev.readproof.postgres.Step;
import dev.readproof.text.Resources;
import java.util.List;

/**
 * Removes prepared statements and advisory locks, which outlive a rollback. Behind a pooler they
 * may be another client's, so there they are removed only if the caller has added to them.
 */
final class CleanUp {
  private record Leftovers(String statements, String locks) {
    static final Leftovers NONE = new Leftovers("{}", "{}");
    static final Leftovers UNKNOWN = new Leftovers("", "");

    static Leftovers of(Results.Result listed) {
      return new Leftovers(listed.text(0), listed.text(1));
    }
  }

  // All are fresh, because the caller's statement could have replaced a prepared one.
  private static final Step LIST = step("leftovers.sql");
  private static final Step REQUIRE_CLEAN_OWN = step("require-clean-own.sql");
  private static final Step REQUIRE_CLEAN_SHARED = step("require-clean-shared.sql");
  private static final Step BEGIN = Step.fresh(Session.BEGIN);
  private static final Step ROLLBACK = Step.fresh("ROLLBACK");
  private static final Step DEALLOCATE = Step.fresh("DEALLOCATE ALL");
  private static final Step UNLOCK = Step.fresh("SELECT pg_catalog.pg_advisory_unlock_all()");

  /** It follows {@link #requireClean}, which shows that no prepared statement was replaced. */
  private static final Step UNLOCK_WHEN_CLEAN = Step.kept(UNLOCK.sql());

  private final Session session;

  CleanUp(Session session) {
    this.session = session;
  }

  Step noteWhatOthersLeft() {
    return session.isOursAlone() ? Step.NONE : LIST;
  }

  /**
   * Fails if a statement is left, or behind a pooler a lock. The transaction then stays open, and a
   * pooler on this backend.
   */
  Step requireClean() {
    return session.isOursAlone() ? REQUIRE_CLEAN_OWN : REQUIRE_CLEAN_SHARED;
  }

  /** On a connection of our own, that is quicker than to look for locks. */
  Step releaseLocks() {
    return session.isOursAlone() ? UNLOCK_WHEN_CLEAN : Step.NONE;
  }

  /**
   * Ends a failed transaction, and removes what the caller's statement left.
   *
   * @return whether it had prepared a statement, or that could not be ruled out
   */
  boolean afterError(Results failed) {
    Leftovers before = session.isOursAlone() ? Leftovers.NONE : Leftovers.of(failed.of(LIST));
    Step unlock = session.isOursAlone() ? UNLOCK : Step.NONE;
    if (before.equals(Leftovers.NONE)
        && !session.send(List.of(ROLLBACK, BEGIN, requireClean(), unlock, ROLLBACK)).failed()) {
      return false;
    }
    Results listed = session.send(List.of(ROLLBACK, BEGIN, LIST));
    Leftovers now = listed.failed() ? Leftovers.UNKNOWN : Leftovers.of(listed.of(LIST));
    boolean prepared = !now.statements.equals(before.statements);
    boolean locked = !now.locks.equals(before.locks);
    List<Step> removal =
        List.of(
            ROLLBACK,
            BEGIN,
            prepared ? DEALLOCATE : Step.NONE,
            locked ? UNLOCK : Step.NONE,
            ROLLBACK);
    if (session.send(removal).failed() || prepared) {
      session.retire();
    }
    return prepared;
  }

  private static Step step(String resource) {
    return Step.fresh(Resources.read(CleanUp.class, resource));
  }
}
