package dev.readproof.sql;

import dev.readproof.error.Layer;
import dev.readproof.error.Refusal;

/** The AST layer's refusals, placed in the SQL. */
public final class SqlErrors {
  private static final int MAX_QUOTE_LENGTH = 40;

  private SqlErrors() {}

  public static Refusal at(String sql, int offset, String rule, String message) {
    return new Refusal(Layer.AST, rule, message).at(sql.codePointCount(0, offset) + 1);
  }

  public static Refusal syntax(String sql, int offset, String problem) {
    return at(sql, offset, "syntax-error", "syntax error: " + problem)
        .withHint("Correct the SQL at that position. Nothing was run.");
  }

  /** A token that cannot stand where it does, in the words that PostgreSQL would use. */
  public static Refusal unexpected(String sql, Token token) {
    String text = sql.substring(token.start(), token.end());
    if (text.codePointCount(0, text.length()) > MAX_QUOTE_LENGTH) {
      text = text.substring(0, text.offsetByCodePoints(0, MAX_QUOTE_LENGTH)) + "...";
    }
    String place = text.isEmpty() ? "end of input" : "or near \"" + text + "\"";
    return at(sql, token.start(), "syntax-error", "syntax error at " + place)
        .withHint("Correct the SQL at or just before that position. Nothing was run.");
  }
}
