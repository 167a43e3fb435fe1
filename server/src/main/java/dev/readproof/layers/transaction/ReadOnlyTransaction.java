package dev.readproof.layers.transaction;

import dev.readproof.error.Layer;
import dev.readproof.error.Refusal;
import dev.readproof.postgres.Cancellation;
import dev.readproof.postgres.Execution;
import dev.readproof.postgres.Failures;
import dev.readproof.postgres.QueryTerms;
import dev.readproof.postgres.Results;
import dev.readproof.postgres.Session;
import dev.readproof.postgres.Step;
import java.util.List;

/**
 * The transaction layer. PostgreSQL sees the caller's text as one statement, inside READ ONLY,
 * which is always rolled back, and the next call gets a clean connection. It assumes nothing of the
 * other layers.
 */
public final class ReadOnlyTransaction implements Execution {
  private static final Step BEGIN = Step.kept(Session.BEGIN);
  private static final Step DID_IT_WRITE =
      Step.kept("SELECT pg_catalog.pg_current_xact_id_if_assigned()");

  /** A query that is stopped early fails. The checks that follow it go on from here. */
  private static final Step SAVEPOINT = Step.kept("SAVEPOINT readproof");

  private static final Step BACK_TO_SAVEPOINT = Step.fresh("ROLLBACK TO readproof");
  private static final Step ROLL_BACK = Step.kept("ROLLBACK");

  /** A pooler closes its own connection too when its client leaves inside a transaction. */
  private static final Step ROLL_BACK_TO_LEAVE = Step.fresh("ROLLBACK AND CHAIN");

  private static final String SET_LOCAL = "SELECT pg_catalog.set_config($1, $2, true)";

  private final Step callersSetting;

  public ReadOnlyTransaction() {
    this(Step.NONE);
  }

  private ReadOnlyTransaction(Step callersSetting) {
    this.callersSetting = callersSetting;
  }

  /** The same with one caller's own setting, such as a tenant. It ends with the transaction. */
  public static ReadOnlyTransaction with(String setting, String value) {
    return new ReadOnlyTransaction(Step.kept(SET_LOCAL, List.of(setting, value)));
  }

  @Override
  public Outcome run(Session session, Step statement, QueryTerms terms, Cancellation cancellation) {
    CleanUp cleanUp = new CleanUp(session);
    Hypopg indexes = Hypopg.steps(statement.indexes());
    Step rowSecurity = RowSecurityCheck.step(terms.securedTables());
    Step requireClean = cleanUp.requireClean();
    Step rollBack = terms.retiresConnection() ? ROLL_BACK_TO_LEAVE : ROLL_BACK;
    List<Step> steps =
        List.of(
            BEGIN,
            session.loginsDefaults(),
            session.settings(),
            callersSetting,
            terms.preconditionStep(),
            terms.indexPreconditionStep(),
            TwoPhaseGuard.step(statement.sql()),
            cleanUp.noteWhatOthersLeft(),
            indexes.startAfresh(),
            SAVEPOINT,
            indexes.create(),
            statement,
            indexes.remove(),
            DID_IT_WRITE,
            rowSecurity,
            requireClean,
            cleanUp.releaseLocks(),
            rollBack);
    Results results = session.send(steps, cancellation);
    Results checks = results;
    if (results.stoppedEarly(statement) && !results.completed(requireClean)) {
      // A write keeps its transaction id when it is undone, so the check still sees it.
      rowSecurity = RowSecurityCheck.stepWithoutLocks(terms.securedTables());
      checks =
          session.send(
              List.of(
                  BACK_TO_SAVEPOINT,
                  indexes.remove(),
                  DID_IT_WRITE,
                  rowSecurity,
                  requireClean,
                  cleanUp.releaseLocks(),
                  rollBack));
    }

    // An error makes PostgreSQL skip the remaining steps. Closing a connection rolls back too.
    boolean leftStatement = false;
    if (!results.completed(SAVEPOINT)) {
      session.rollBack();
    } else if (checks.failed() && !session.isClosed()) {
      boolean removed = removeAfterError(indexes, checks, session);
      leftStatement = removed && !terms.retiresConnection() && cleanUp.afterError(results);
    }

    // Success would tell the caller that a statement which we undid had its effect.
    Results.Result result = results.of(statement);
    String command = result.commandTag();
    if (command != null) {
      // A command can leave what no query shows, such as a loaded library.
      session.retire();
    } else if (leftStatement) {
      throw refusal("session-state", "The statement left a prepared statement, which was removed.");
    }
    if (!leftStatement
        && checks.completed(DID_IT_WRITE)
        && checks.of(DID_IT_WRITE).value(0) != null) {
      throw refusal("write-rolled-back", "The statement wrote, and was rolled back.");
    }
    if (command != null) {
      throw refusal(
          "not-a-query",
          "The statement (" + command + ") is not a query. Its transaction was rolled back.");
    }
    // Rows go out only once it is known that nothing was written.
    checks.of(DID_IT_WRITE);
    return new Outcome(result, RowSecurityCheck.tables(checks, rowSecurity));
  }

  /**
   * Returns whether no hypothetical index is left. It stays inside the transaction, so a pooler
   * gives the backend to nobody else meanwhile, and closes it if we must leave the indexes there.
   */
  private static boolean removeAfterError(Hypopg indexes, Results failed, Session session) {
    return indexes.remove() == Step.NONE
        || failed.completed(indexes.remove())
        || !session.send(List.of(BACK_TO_SAVEPOINT, indexes.remove())).failed();
  }

  private static Refusal refusal(String rule, String message) {
    return new Refusal(Layer.TRANSACTION, rule, message).withHint(Failures.ONLY_READS);
  }
}
