package dev.readproof.sql;

/** Keeps names and values as text inside SQL that we write. */
public final class SqlText {
  private SqlText() {}

  /** An identifier, always quoted. */
  public static String identifier(String name) {
    return '"' + name.replace("\"", "\"\"") + '"';
  }

  /** A string literal that reads the same whatever {@code standard_conforming_strings} is. */
  public static String literal(String value) {
    String quoted = "'" + value.replace("'", "''") + "'";
    return value.indexOf('\\') < 0 ? quoted : "E" + quoted.replace("\\", "\\\\");
  }
}
