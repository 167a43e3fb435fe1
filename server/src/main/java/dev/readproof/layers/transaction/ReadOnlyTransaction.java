package dev.readproof.layers.transaction;

import dev.readproof.error.Layer;
import dev.readproof.error.Refusal;
import dev.readproof.postgres.Cancellation;
import dev.readproof.postgres.Execution;
import dev.readproof.postgres.Failures;
import dev.readproof.postgres.PinnedSettings;
import dev.readproof.postgres.Query;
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
  private static final Step ROLL_BACK = Step.kept("ROLLBACK");

  /** A pooler closes its own connection too when its client leaves inside a transaction. */
  private static final Step ROLL_BACK_TO_LEAVE = Step.fresh("ROLLBACK AND CHAIN");

  private static final String SET_LOCAL = "SELECT pg_catalog.set_config($1, $2, true)";

  private final PinnedSettings settings;
  private final Step callersSetting;

  public ReadOnlyTransaction(PinnedSettings settings) {
    this(settings, Step.NONE);
  }

  private ReadOnlyTransaction(PinnedSettings settings, Step callersSetting) {
    this.settings = settings;
    this.callersSetting = callersSetting;
  }

  /** The same with one caller's own setting, such as a tenant. It ends with the transaction. */
  public ReadOnlyTransaction with(String setting, String value) {
    return new ReadOnlyTransaction(settings, Step.kept(SET_LOCAL, List.of(setting, value)));
  }

  @Override
  public Outcome run(Session session, Query query, QueryTerms terms, Cancellation cancellation) {
    CleanUp cleanUp = new CleanUp(session);
    Step statement = Step.fresh(query.sql(), query.params());
    Step rowSecurity = RowSecurityCheck.step(terms.securedTables());
    List<Step> steps =
        List.of(
            BEGIN,
            settings.forTransaction(),
            callersSetting,
            terms.preconditionStep(),
            TwoPhaseGuard.step(query.sql()),
            cleanUp.noteWhatOthersLeft(),
            statement,
            DID_IT_WRITE,
            rowSecurity,
            cleanUp.requireClean(),
            terms.retiresConnection() ? ROLL_BACK_TO_LEAVE : ROLL_BACK);
    Results results = session.send(steps, query.maxRows() + 1, cancellation);

    // An error makes PostgreSQL skip the remaining steps. Closing a connection rolls back too.
    boolean leftStatement = false;
    if (!results.reached(statement)) {
      session.rollBack();
    } else if (results.failed() && !terms.retiresConnection() && !session.isClosed()) {
      leftStatement = cleanUp.afterError(results);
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
        && results.completed(DID_IT_WRITE)
        && results.of(DID_IT_WRITE).value(0) != null) {
      throw refusal("write-rolled-back", "The statement wrote, and was rolled back.");
    }
    if (command != null) {
      throw refusal(
          "not-a-query",
          "The statement (" + command + ") is not a query. Its transaction was rolled back.");
    }
    // Rows go out only once it is known that nothing was written.
    results.of(DID_IT_WRITE);
    return new Outcome(result, RowSecurityCheck.tables(results, rowSecurity));
  }

  private static Refusal refusal(String rule, String message) {
    return new Refusal(Layer.TRANSACTION, rule, message).withHint(Failures.ONLY_READS);
  }
}
