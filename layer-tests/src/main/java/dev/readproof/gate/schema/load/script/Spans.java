package dev.readproof.gate.schema.load.script;

/** Finds where PostgreSQL's quoted spans end. Each method gives -1 for one that never does. */
final class Spans {
  private Spans() {}

  /** The end of the string or name that opens at {@code start}. */
  static int quoted(String text, int start, boolean backslashEscapes) {
    char quote = text.charAt(start);
    for (int at = start + 1; at < text.length(); at++) {
      char next = text.charAt(at);
      boolean doubled = next == quote && at + 1 < text.length() && text.charAt(at + 1) == quote;
      if (doubled || (backslashEscapes && next == '\\')) {
        at++;
      } else if (next == quote) {
        return at + 1;
      }
    }
    return -1;
  }

  /** The end of a dollar-quoted string, or of the dollar sign alone where it opens none. */
  static int dollarQuoted(String text, int start) {
    int at = start + 1;
    while (at < text.length() && text.charAt(at) != '$' && isWordPart(text.charAt(at))) {
      at++;
    }
    if (!text.startsWith("$", at) || Character.isDigit(text.charAt(start + 1))) {
      return start + 1;
    }
    String tag = text.substring(start, at + 1);
    int closing = text.indexOf(tag, at + 1);
    return closing < 0 ? -1 : closing + tag.length();
  }

  static int blockComment(String text, int start) {
    int depth = 0;
    for (int at = start; at < text.length(); at++) {
      if (text.startsWith("/*", at)) {
        depth++;
        at++;
      } else if (text.startsWith("*/", at)) {
        at++;
        if (--depth == 0) {
          return at + 1;
        }
      }
    }
    return -1;
  }

  static int word(String text, int start) {
    int at = start;
    while (at < text.length() && isWordPart(text.charAt(at))) {
      at++;
    }
    return at;
  }

  /** The position of the line feed, or the end of the text. */
  static int line(String text, int start) {
    int end = text.indexOf('\n', start);
    return end < 0 ? text.length() : end;
  }

  static boolean isWordPart(char character) {
    return character == '_'
        || character == '$'
        || character > 127
        || Character.isLetterOrDigit(character);
  }
}
