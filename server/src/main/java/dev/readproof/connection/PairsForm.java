package dev.readproof.connection;

import dev.readproof.error.Refusal;

/** Reads libpq's {@code host=h user=u} and Npgsql's {@code Host=h;Username=u}. */
final class PairsForm {
  private final String text;
  private final boolean npgsql;
  private int position;

  private PairsForm(String text) {
    this.text = text;
    npgsql = isNpgsql(text);
  }

  static Settings parse(String text) {
    return new PairsForm(text).pairs();
  }

  /** A semicolon alone proves nothing, since libpq's passwords may hold one. */
  private static boolean isNpgsql(String text) {
    if (text.indexOf(';') < 0) {
      return false;
    }
    String[] pieces = text.replaceAll("=\\s*'(?:\\\\.|[^'])*+'", "=").split(";", -1);
    for (int i = 1; i < pieces.length; i++) {
      int equals = pieces[i].indexOf('=');
      if (equals > 0 && ConnectionKeys.isKnown(pieces[i].substring(0, equals).strip())) {
        return true;
      }
    }
    return Character.isUpperCase(text.charAt(0));
  }

  private Settings pairs() {
    Settings settings = new Settings();
    while (true) {
      while (position < text.length() && (atSeparator() || atSpace())) {
        position++;
      }
      if (position == text.length()) {
        return settings;
      }
      int equals = text.indexOf('=', position);
      if (equals < 0) {
        throw malformed("Part of the connection string is not key=value.");
      }
      String key = text.substring(position, equals).strip();
      position = equals + 1;
      skipSpaces();
      settings.add(key, at('\'') || (npgsql && at('"')) ? quoted() : bare(), false);
    }
  }

  private String bare() {
    StringBuilder value = new StringBuilder();
    while (position < text.length() && !atSeparator()) {
      value.append(next());
    }
    return npgsql ? value.toString().strip() : value.toString();
  }

  private String quoted() {
    char quote = text.charAt(position++);
    StringBuilder value = new StringBuilder();
    while (position < text.length()) {
      if (at(quote)) {
        position++;
        if (!(npgsql && at(quote))) { // Npgsql doubles a quote to keep it.
          return value.toString();
        }
      }
      value.append(next());
    }
    throw malformed("A quote in the connection string is never closed.");
  }

  /** The next character of a value. For libpq a backslash escapes the one after it. */
  private char next() {
    if (!npgsql && at('\\') && position + 1 < text.length()) {
      position++;
    }
    return text.charAt(position++);
  }

  private void skipSpaces() {
    while (position < text.length() && atSpace()) {
      position++;
    }
  }

  private boolean at(char wanted) {
    return position < text.length() && text.charAt(position) == wanted;
  }

  private boolean atSpace() {
    return Character.isWhitespace(text.charAt(position));
  }

  private boolean atSeparator() {
    return npgsql ? at(';') : atSpace();
  }

  private Refusal malformed(String message) {
    return BadSettings.invalid(message)
        .withHint(
            npgsql
                ? "Put a value that holds a semicolon in quotes, and double any quote inside it."
                : "Put a value that holds a space in single quotes, and write a quote as \\'.");
  }
}
