package dev.readproof.sql;

import dev.readproof.error.Refusal;

/** SQL text, and where each of its comments, quotes and numbers ends. */
final class SqlCharacters {
  final String sql;
  private final char[] characters;

  SqlCharacters(String sql) {
    this.sql = sql;
    characters = sql.toCharArray();
    // Neither would reach PostgreSQL as it stands here, so the two would read different texts.
    for (int i = 0; i < characters.length; i++) {
      char c = characters[i];
      if (c == 0 || Character.isSurrogate(c)) {
        if (!Character.isSurrogatePair(c, at(i + 1))) {
          throw error(i, "the SQL holds a NUL character or half of a surrogate pair");
        }
        i++;
      }
    }
  }

  /** The character at an offset, or NUL past the end. */
  char at(int offset) {
    return offset < characters.length ? characters[offset] : 0;
  }

  Refusal error(int offset, String problem) {
    return SqlErrors.syntax(sql, offset, problem);
  }

  static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }

  static boolean startsWord(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || c >= 0x80;
  }

  static boolean continuesWord(char c) {
    return startsWord(c) || isDigit(c) || c == '$';
  }

  boolean startsComment(int i) {
    return (at(i) == '-' && at(i + 1) == '-') || (at(i) == '/' && at(i + 1) == '*');
  }

  /** The end of any white space and comments. */
  int blankEnd(int start) {
    int i = spaceEnd(start);
    while (startsComment(i)) {
      i = spaceEnd(blockCommentEnd(i));
    }
    return i;
  }

  /** The end of any white space and line comments. */
  private int spaceEnd(int start) {
    int i = start;
    while (true) {
      char c = at(i);
      if (c == ' ' || (c >= '\t' && c <= '\r')) {
        i++;
      } else if (c == '-' && at(i + 1) == '-') {
        i = lineEnd(i, characters.length);
      } else {
        return i;
      }
    }
  }

  private int lineEnd(int start, int limit) {
    int i = start;
    while (i < limit && at(i) != '\n' && at(i) != '\r') {
      i++;
    }
    return i;
  }

  private int blockCommentEnd(int start) {
    int depth = 0;
    int i = start;
    do {
      if (at(i) == 0) {
        throw error(start, "unterminated /* comment");
      } else if (at(i) == '/' && at(i + 1) == '*') {
        depth++;
        i++;
      } else if (at(i) == '*' && at(i + 1) == '/') {
        depth--;
        i++;
      }
      i++;
    } while (depth > 0);
    return i;
  }

  /** The end of a string whose prefix, if it has one, lies between the two offsets. */
  int stringEnd(int start, int quote) {
    char prefix = Character.toLowerCase(at(start));
    boolean bits = prefix == 'b' || prefix == 'x';
    int i = quote + 1;
    while (at(i) != 0) {
      if (at(i) != '\'') {
        i += prefix == 'e' && at(i) == '\\' ? 2 : 1;
      } else if (at(i + 1) == '\'' && !bits) {
        i += 2;
      } else {
        // A quote on a later line goes on with the same string, under the same prefix.
        int next = spaceEnd(i + 1);
        if (at(next) != '\'' || lineEnd(i, next) == next) {
          return i + 1;
        }
        i = next + 1;
      }
    }
    throw error(start, "unterminated quoted string");
  }

  int quotedNameEnd(int quote) {
    int end = quote;
    do {
      end = sql.indexOf('"', end + 1) + 1;
      if (end == 0) {
        throw error(quote, "unterminated quoted identifier");
      }
    } while (at(end) == '"');
    if (end == quote + 2) {
      throw error(quote, "zero-length delimited identifier");
    }
    return end;
  }

  int dollarStringEnd(int start) {
    int i = start + 1;
    while (at(i) != '$' && continuesWord(at(i))) {
      i++;
    }
    if (at(i) != '$') {
      throw error(start, "a $ starts neither a parameter nor a dollar-quoted string");
    }
    String delimiter = sql.substring(start, i + 1);
    int closing = sql.indexOf(delimiter, i + 1);
    if (closing == -1) {
      throw error(start, "unterminated dollar-quoted string");
    }
    return closing + delimiter.length();
  }

  int numberEnd(int start) {
    int radix = at(start) == '0' ? radix(at(start + 1)) : 10;
    if (radix != 10 && digitsEnd(start + 2, radix) > start + 2) {
      return withoutJunk(start, digitsEnd(start + 2, radix));
    }
    int i = digitsEnd(start, 10);
    if (at(i) == '.' && at(i + 1) != '.') {
      i = isDigit(at(i + 1)) ? digitsEnd(i + 1, 10) : i + 1;
    }
    if (at(i) == 'e' || at(i) == 'E') {
      int exponent = at(i + 1) == '+' || at(i + 1) == '-' ? i + 2 : i + 1;
      i = isDigit(at(exponent)) ? digitsEnd(exponent, 10) : i;
    }
    return withoutJunk(start, i);
  }

  int parameterEnd(int start) {
    return withoutJunk(start, digitsEnd(start + 1, 10));
  }

  private static int radix(char letter) {
    return switch (letter) {
      case 'x', 'X' -> 16;
      case 'o', 'O' -> 8;
      case 'b', 'B' -> 2;
      default -> 10;
    };
  }

  private int digitsEnd(int start, int radix) {
    int i = start;
    while (digit(at(at(i) == '_' ? i + 1 : i), radix) != -1) {
      i++;
    }
    return i;
  }

  /** The value of an ASCII digit, or -1. Java alone would take other scripts' digits too. */
  static int digit(char c, int radix) {
    return c <= 'f' ? Character.digit(c, radix) : -1;
  }

  /** PostgreSQL 13 and 14 read {@code 1into} as two tokens, and later versions refuse it. */
  private int withoutJunk(int start, int end) {
    if (continuesWord(at(end))) {
      throw error(start, "trailing junk after a number; put a space before the next word");
    }
    return end;
  }
}
