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

  /** The name that an unquoted word stands for. Only ASCII letters are lowered. */
  public static String folded(String word) {
    char[] letters = word.toCharArray();
    for (int i = 0; i < letters.length; i++) {
      if (letters[i] >= 'A' && letters[i] <= 'Z') {
        letters[i] = Character.toLowerCase(letters[i]);
      }
    }
    return new String(letters);
  }

  /** An array's text form, to be sent as a parameter. */
  public static String array(Collection<?> elements) {
    StringJoiner array = new StringJoiner(",", "{", "}");
    for (Object element : elements) {
      array.add(arrayElement(element.toString()));
    }
    return array.toString();
  }

  /** One element of that form. */
  public static String arrayElement(String text) {
    return '"' + text.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
  }

  /** A string literal that reads the same whatever {@code standard_conforming_strings} is. */
  public static String literal(String value) {
    String quoted = "'" + value.replace("'", "''") + "'";
    return value.indexOf('\\') < 0 ? quoted : "E" + quoted.replace("\\", "\\\\");
  }
}
