package dev.readproof.sql;

/**
 * How a server's encoding bears on names. Two names that the server takes for the same have the
 * same key. In UTF-8 the reverse holds too. Elsewhere folding depends on the server's locale, and
 * widths on its tables, so all characters outside ASCII are taken for one.
 */
public enum NameEncoding {
  UTF8,
  SINGLE_BYTE,
  OTHER;

  private static final int MAX_BYTES = 63;
  private static final int MAX_CHARACTER_BYTES = 4;

  /** For when the server's encoding is not known: names that may be the same in any of them are. */
  public static String keyInAny(String name) {
    return OTHER.key(name.replace('İ', 'i'));
  }

  public String key(String name) {
    if (this == UTF8 && name.length() * 3 <= MAX_BYTES) {
      return name;
    }
    StringBuilder key = new StringBuilder();
    int bytes = 0;
    int i = 0;
    while (i < name.length()) {
      int c = name.codePointAt(i);
      i += Character.charCount(c);
      bytes += width(c);
      if (bytes > MAX_BYTES) {
        break;
      }
      key.appendCodePoint(fold(c));
    }
    return key.toString();
  }

  private int width(int c) {
    if (c < 0x80 || this == SINGLE_BYTE) {
      return 1;
    }
    return this == OTHER || c > 0xFFFF ? MAX_CHARACTER_BYTES : c < 0x800 ? 2 : 3;
  }

  private int fold(int c) {
    if (c < 0x80 || this == UTF8) {
      return c;
    }
    // A Turkish locale folds this one letter into ASCII.
    return c == 'İ' && this == SINGLE_BYTE ? 'i' : '?';
  }
}
