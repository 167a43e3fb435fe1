package dev.readproof.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.readproof.error.Layer;
import dev.readproof.error.Refusal;
import java.util.ArrayList;
import java.util.List;

/** The limits on SQL text. They hold whichever layers are on. */
public final class SqlLimits {
  public static final int MAX_BYTES = 1 << 20;
  public static final int MAX_DEPTH = 500;

  private SqlLimits() {}

  /** Throws a Refusal if the SQL is too long or too deeply nested, and for no other reason. */
  public static void check(String sql) {
    if (sql.length() > MAX_BYTES || sql.getBytes(UTF_8).length > MAX_BYTES) {
      throw new Refusal(Layer.LIMIT, "sql-too-long", "The SQL is longer than 1 MB.")
          .withHint("Shorten it, or pass long values in params.");
    }
    if (hasMany(sql, '(') || hasMany(sql, '[')) {
      checkDepth(sql);
    }
  }

  /** Text with few brackets cannot be too deep, so ordinary SQL is never lexed here. */
  private static boolean hasMany(String sql, char bracket) {
    int count = 0;
    for (int i = sql.indexOf(bracket); i != -1; i = sql.indexOf(bracket, i + 1)) {
      count++;
    }
    return count > MAX_DEPTH / 2;
  }

  private static void checkDepth(String sql) {
    List<Token> tokens = new ArrayList<>();
    try {
      Lexer.scan(sql, tokens);
    } catch (Refusal syntaxError) {
      // Reporting it is for the AST layer or PostgreSQL. What came before it still counts.
    }
    int depth = 0;
    for (Token token : tokens) {
      depth += token.opens() ? 1 : token.closes() ? -1 : 0;
      if (depth > MAX_DEPTH) {
        String message = "The SQL nests brackets more than " + MAX_DEPTH + " deep.";
        throw new Refusal(Layer.LIMIT, "sql-too-deep", message)
            .at(sql.codePointCount(0, token.end()))
            .withHint("Flatten it, for example with WITH.");
      }
    }
  }
}
