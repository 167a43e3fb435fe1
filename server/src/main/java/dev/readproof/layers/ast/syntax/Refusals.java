package dev.readproof.layers.ast.syntax;

import dev.readproof.error.Refusal;
import dev.readproof.layers.ast.syntax.TreeVerdict.Finding;
import java.util.Collections;
import java.util.Comparator;
import java.util.Locale;

/** Words a verdict for the caller, and places it in the caller's SQL. */
final class Refusals {
  private Refusals() {}

  /** Of several findings, the one that is reported is the first in the outermost query. */
  static void requireRead(Tokens tokens, StandIn standIn, TreeVerdict verdict) {
    if (verdict.findings().isEmpty()) {
      return;
    }
    Comparator<Finding> outermost =
        Comparator.comparing(finding -> tokens.parent(standIn.tokenAt(finding.offset())));
    Finding first = Collections.min(verdict.findings(), outermost.thenComparing(Finding::offset));
    int at = standIn.tokenAt(first.offset());
    throw switch (first.kind()) {
      case WRITE -> tokens.parent(at) == -1 ? notARead(tokens, at) : writingCte(tokens, at);
      case INTO ->
          tokens
              .refusal(at, "select-into", "SELECT ... INTO creates a table.")
              .withHint("Leave out the INTO clause.");
      case LOCK -> locking(tokens, at);
      case UNKNOWN -> tokens.unexpected(at);
    };
  }

  static Refusal notARead(Tokens tokens, int verb) {
    return tokens
        .refusal(verb, "not-a-read", keyword(tokens, verb) + " is not a read.")
        .withHint("Send one SELECT, VALUES, TABLE, SHOW or EXPLAIN of a read.");
  }

  static Refusal locking(Tokens tokens, int at) {
    return tokens
        .refusal(at, "locking-clause", "FOR UPDATE and FOR SHARE lock the rows they read.")
        .withHint("Leave out the locking clause.");
  }

  private static Refusal writingCte(Tokens tokens, int verb) {
    return tokens
        .refusal(verb, "writing-cte", keyword(tokens, verb) + " writes, inside a query too.")
        .withHint("Use only SELECT, VALUES or TABLE in a WITH clause.");
  }

  private static String keyword(Tokens tokens, int index) {
    return tokens.get(index).text().toUpperCase(Locale.ROOT);
  }
}
