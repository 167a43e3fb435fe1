package dev.readproof.sql;

import java.util.Collection;
import java.util.StringJoiner;

/** Keeps names and values as text inside SQL that we write. */
public final class SqlText {
  private SqlText() {}

  /** An identifier, always quoted. */
  public static String identifier(String name) {
    return '"' + name.replace("\"", "\"\"") + '"';
  }

  /** An array's text form, to be sent as a parameter. */
  public static String array(Collection<?> elements) {
    StringJoiner array = new StringJoiner(",", "{", "}");
    for (Object element : elements) {
      array.add('"' + element.toString().replace("\\", "\\\\").replace("\"", "\\\"") + '"');
    }
    return array.toString();
  }

  /** A string literal that reads the same whatever {@code standard_conforming_strings} is. */
  public static String literal(String value) {
    String quoted = "'" + value.replace("'", "''") + "'";
    return value.indexOf('\\') < 0 ? quoted : "E" + quoted.replace("\\", "\\\\");
  }
}
