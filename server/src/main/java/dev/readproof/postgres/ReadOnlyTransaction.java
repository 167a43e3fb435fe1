package dev.readproof.postgres;

import dev.readproof.error.Layer;
import dev.readproof.error.Refusal;
import dev.readproof.json.Json;
import dev.readproof.text.Resources;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The transaction layer. PostgreSQL sees the caller's text as one statement, inside READ ONLY,
 * which is always rolled back, and the next call gets a clean connection. It assumes nothing of the
 * other layers.
 */
final class ReadOnlyTransaction implements Execution {
  private static final Step BEGIN = Step.kept(Session.BEGIN);
  private static final Step ROLLBACK = Step.kept("ROLLBACK");
  private static final Step CATALOG_SETTINGS = Step.kept(sql("pin-catalog-settings.sql"));
  private static final Step OBSERVE = Step.kept(sql("observe.sql"));
  private static final Step OBSERVE_WRITES =
      Step.kept("SELECT pg_catalog.pg_current_xact_id_if_assigned(), NULL");

  /** PREPARE TRANSACTION would outlive the rollback, but refuses once a snapshot is exported. */
  private static final Step FORBID_TWO_PHASE = Step.fresh("SELECT pg_catalog.pg_export_snapshot()");

  private final Step settings;

  ReadOnlyTransaction(PinnedSettings settings) {
    this.settings = settings.forTransaction();
  }

  /** Runs our own SQL, under a search_path in which nothing of a user's can be found. */
  Results.Result readCatalog(Session session, Step query, Cancellation cancellation)
      throws SQLException {
    List<Step> steps = List.of(BEGIN, settings, CATALOG_SETTINGS, query, ROLLBACK);
    return sendOurs(session, steps, cancellation).orThrow().get(steps.size() - 2);
  }

  @Override
  public Outcome run(
      Session session, Query query, @Nullable Precondition precondition, Cancellation cancellation)
      throws SQLException {
    List<Step> steps = new ArrayList<>(List.of(BEGIN, settings));
    PreconditionCheck check = session.preconditionCheck();
    int checkAt = steps.size();
    if (precondition != null) {
      steps.add(check.step(precondition));
    }
    prepareOnce(session, steps, cancellation);
    // A keyword has no other spelling, so ordinary queries are spared this step.
    if (query.sql().toLowerCase(Locale.ROOT).contains("prepare")) {
      steps.add(FORBID_TWO_PHASE);
    }
    if (!session.isOursAlone()) {
      steps.add(Leftovers.LIST);
    }
    int callers = steps.size();
    steps.add(Step.fresh(query.sql(), query.params()));
    steps.add(precondition != null && check.rulesOutRowSecurity() ? OBSERVE_WRITES : OBSERVE);
    steps.add(Leftovers.requireClean(session));
    steps.add(ROLLBACK);

    Results results = cancellation.during(session.pipeline(), steps, query.maxRows() + 1);
    boolean leftStatement = false;
    if (results.count() < callers) {
      rollBack(session);
    } else if (results.getException() != null && !session.pipeline().isClosed()) {
      Leftovers before =
          session.isOursAlone() ? Leftovers.NONE : Leftovers.of(results.get(callers - 1));
      leftStatement = before.restore(session);
    }
    if (precondition != null && !check.settle(results, checkAt)) {
      return run(session, query, precondition, cancellation);
    }
    if (results.count() > callers) {
      refuseWhatWasUndone(session, results, callers, leftStatement);
    }
    if (results.count() <= callers + 1) {
      results.orThrow();
    }
    String rowSecured = results.get(callers + 1).rows().get(0).text(1);
    return new Outcome(
        results.get(callers),
        rowSecured == null ? List.of() : Json.readList(String.class, rowSecured));
  }

  /** A new connection runs our steps once by themselves, which leaves them prepared. */
  private static void prepareOnce(Session session, List<Step> opening, Cancellation cancellation) {
    if (session.pipeline().wouldPrepare(OBSERVE)) {
      List<Step> steps = new ArrayList<>(opening);
      steps.addAll(1, List.of(OBSERVE, OBSERVE_WRITES, PreconditionCheck.rehearsal()));
      steps.add(ROLLBACK);
      sendOurs(session, steps, cancellation);
    }
  }

  /** Success would tell the caller that its statement had an effect. */
  private static void refuseWhatWasUndone(
      Session session, Results results, int callers, boolean leftStatement) {
    String command = results.get(callers).commandTag();
    if (command != null) {
      // A command can leave what no query shows, such as a loaded library.
      session.distrust();
    } else if (leftStatement) {
      throw refusal("session-state", "The statement left a prepared statement, which was removed.");
    }
    if (!leftStatement
        && results.count() > callers + 1
        && results.get(callers + 1).rows().get(0).bytes(0) != null) {
      throw refusal("write-rolled-back", "The statement wrote, and was rolled back.");
    }
    if (command != null) {
      throw refusal(
          "not-a-query",
          "The statement (" + command + ") is not a query. Its transaction was rolled back.");
    }
  }

  private static Refusal refusal(String rule, String message) {
    return new Refusal(Layer.TRANSACTION, rule, message).withHint(Failures.ONLY_READS);
  }

  private static Results sendOurs(Session session, List<Step> steps, Cancellation cancellation) {
    Results results = cancellation.during(session.pipeline(), steps, 0);
    rollBack(session);
    return results;
  }

  /** An error makes PostgreSQL skip the pipeline's own rollback. */
  private static void rollBack(Session session) {
    if (!session.pipeline().isIdle() && !session.pipeline().isClosed()) {
      session.pipeline().send(List.of(Step.fresh("ROLLBACK")), 0);
    }
  }

  private static String sql(String name) {
    return Resources.read(ReadOnlyTransaction.class, name);
  }
}
