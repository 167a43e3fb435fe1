package dev.readproof.sql;

import dev.readproof.error.Refusal;
import dev.readproof.sql.Token.Kind;
import java.util.ArrayList;
import java.util.List;

/** SQL without its values, for the audit log. */
public final class LiteralMask {
  /** What word processors and other dialects quote with. PostgreSQL reads a name inside them. */
  private static final String FALSE_QUOTES = "`‘’‚“”„«»";

  private LiteralMask() {}

  /**
   * The SQL on one line, with {@code ?} for each string, number and boolean, and no comments.
   *
   * <p>A stray quote turns text inside out, so that values look like names. Text with signs of that
   * is therefore cut at its first value or quote, and ends in {@code ...}.
   */
  public static String mask(String sql) {
    return mask(sql, false);
  }

  /** SQL that {@code ran} has no stray quote, and must not hide its tables by feigning one. */
  public static String mask(String sql, boolean ran) {
    List<Token> tokens = new ArrayList<>();
    boolean sound;
    try {
      Lexer.scan(sql, tokens);
      sound =
          ran
              || (!hasWordAgainstString(tokens)
                  && tokens.stream()
                      .noneMatch(token -> !isLiteral(token) && holdsAny(sql, token, FALSE_QUOTES)));
    } catch (Refusal syntaxError) {
      sound = false;
    }
    StringBuilder masked = new StringBuilder();
    int end = 0;
    for (Token token : tokens) {
      if (!sound && (isLiteral(token) || holdsAny(sql, token, '"' + FALSE_QUOTES))) {
        break;
      }
      if (token.start() > end && !masked.isEmpty()) {
        masked.append(' ');
      }
      end = token.end();
      masked.append(isLiteral(token) ? "?" : sql.substring(token.start(), end));
    }
    return sound ? masked.toString() : masked.append(" ...").toString().strip();
  }

  private static boolean isLiteral(Token token) {
    return token.kind() == Kind.STRING
        || token.kind() == Kind.NUMBER
        || token.is("true")
        || token.is("false");
  }

  private static boolean holdsAny(String sql, Token token, String characters) {
    return sql.substring(token.start(), token.end())
        .chars()
        .anyMatch(each -> characters.indexOf(each) >= 0);
  }

  /** As in {@code 'O'Brien or O'Neil'} and {@code 'James' and Jones' notes'}, which lex. */
  private static boolean hasWordAgainstString(List<Token> tokens) {
    for (int i = 1; i < tokens.size(); i++) {
      Token before = tokens.get(i - 1);
      Token token = tokens.get(i);
      if (before.end() == token.start()
          && ((before.kind() == Kind.STRING && token.isWordOrName())
              || (before.isWordOrName() && token.kind() == Kind.STRING))) {
        return true;
      }
    }
    return false;
  }
}
