package dev.readproof.sql;

import dev.readproof.sql.Token.Kind;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A {@code U&} string or name, which is one token together with its UESCAPE clause. */
final class UnicodeQuote {
  private static final String UESCAPE = "uescape";

  private UnicodeQuote() {}

  static boolean startsAt(SqlCharacters source, int i) {
    return source.at(i + 1) == '&'
        && (source.at(i) == 'u' || source.at(i) == 'U')
        && (source.at(i + 2) == '\'' || source.at(i + 2) == '"');
  }

  static Token read(SqlCharacters source, int start) {
    int quote = start + 2;
    boolean name = source.at(quote) == '"';
    int closed = name ? source.quotedNameEnd(quote) : source.stringEnd(start, quote);
    int end = closed;
    char escape = '\\';
    int next = source.blankEnd(closed);
    if (isUescape(source, next)) {
      int literal = source.blankEnd(next + UESCAPE.length());
      end = literalEnd(source, literal);
      escape = escapeCharacter(source, literal, end);
    }
    if (!name) {
      return new Token(Kind.STRING, "", start, end);
    }
    String escaped = source.sql.substring(quote + 1, closed - 1).replace("\"\"", "\"");
    return new Token(Kind.NAME, decode(escaped, escape, source, start), start, end);
  }

  private static boolean isUescape(SqlCharacters source, int start) {
    for (int i = 0; i < UESCAPE.length(); i++) {
      if (Character.toLowerCase(source.at(start + i)) != UESCAPE.charAt(i)) {
        return false;
      }
    }
    return !SqlCharacters.continuesWord(source.at(start + UESCAPE.length()));
  }

  private static int literalEnd(SqlCharacters source, int start) {
    int quote = Character.toLowerCase(source.at(start)) == 'e' ? start + 1 : start;
    return source.at(quote) == '\''
        ? source.stringEnd(start, quote)
        : source.at(start) == '$' ? source.dollarStringEnd(start) : start;
  }

  /** One that is itself escaped, or continued over lines, is refused rather than worked out. */
  private static char escapeCharacter(SqlCharacters source, int start, int end) {
    Matcher literal =
        Pattern.compile("(?:[eE]?'|\\$[^$]*+\\$)([!-~&&[^0-9a-fA-F+'\"]])(?:'|\\$[^$]*+\\$)")
            .matcher(source.sql)
            .region(start, end);
    if (!literal.matches()) {
      throw source.error(start, "UESCAPE needs one plain character in quotes, such as '!'");
    }
    return source.at(literal.start(1));
  }

  private static String decode(String escaped, char escape, SqlCharacters source, int start) {
    StringBuilder name = new StringBuilder();
    SqlCharacters text = new SqlCharacters(escaped);
    int i = 0;
    while (i < escaped.length()) {
      char c = text.at(i++);
      if (c != escape) {
        name.append(c);
      } else if (text.at(i) == escape) {
        name.append(text.at(i++));
      } else {
        boolean wide = text.at(i) == '+';
        int end = wide ? i + 7 : i + 4;
        int codePoint = hexadecimal(text, wide ? i + 1 : i, end);
        if (codePoint == 0 || !Character.isValidCodePoint(codePoint)) {
          throw source.error(start, "invalid Unicode escape");
        }
        name.appendCodePoint(codePoint);
        i = end;
      }
    }
    return name.toString();
  }

  /** Negative if any character is no digit. */
  private static int hexadecimal(SqlCharacters text, int start, int end) {
    int value = 0;
    for (int i = start; i < end; i++) {
      value = value << 4 | SqlCharacters.digit(text.at(i), 16);
    }
    return value;
  }
}
