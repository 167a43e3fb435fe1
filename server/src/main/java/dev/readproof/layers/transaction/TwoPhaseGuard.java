package dev.readproof.layers.transaction;

import dev.readproof.error.Refusal;
import dev.readproof.postgres.Step;
import dev.readproof.sql.Lexer;
import java.util.List;
import java.util.Locale;

/**
 * PREPARE TRANSACTION would take the transaction out of reach of our rollback. PostgreSQL refuses
 * it once a snapshot is exported. That writes a file until the rollback, so no read gets this step.
 */
final class TwoPhaseGuard {
  private static final Step EXPORT_SNAPSHOT = Step.fresh("SELECT pg_catalog.pg_export_snapshot()");

  private TwoPhaseGuard() {}

  static Step step(String sql) {
    // A keyword has no other spelling, so most text need not be lexed.
    boolean needed = sql.toLowerCase(Locale.ROOT).contains("prepare") && mayPrepareTransaction(sql);
    return needed ? EXPORT_SNAPSHOT : Step.NONE;
  }

  private static boolean mayPrepareTransaction(String sql) {
    try {
      return Lexer.tokens(sql).stream()
          .filter(token -> !token.is(";"))
          .limit(2)
          .map(token -> token.syntax())
          .toList()
          .equals(List.of("prepare", "transaction"));
    } catch (Refusal unreadable) {
      return true;
    }
  }
}
