package dev.readproof.tools.schema;

import dev.readproof.catalog.Column;
import dev.readproof.catalog.Table;
import org.jspecify.annotations.Nullable;

/**
 * PostgreSQL's own definitions, less what goes without saying in the description of their table.
 */
final class ShortDefinitions {
  private ShortDefinitions() {}

  /** Without the table, and without the method if that is btree. */
  static String index(Table.Index index, String table) {
    String definition = index.definition();
    String role =
        index.primary()
            ? " PRIMARY KEY "
            : definition.startsWith("CREATE UNIQUE") ? " UNIQUE " : " ";
    String text = after(definition, "INDEX ");
    for (String on : new String[] {" ON " + table + " USING ", " ON ONLY " + table + " USING "}) {
      text = replaceFirst(replaceFirst(text, on + "btree ", role), on, role);
    }
    return index.valid() ? text : text + " INVALID";
  }

  static String constraint(Table.Constraint constraint) {
    return BriefValues.commented(
        constraint.name() + " " + constraint.definition(), constraint.comment());
  }

  static String trigger(String definition, String table) {
    String text = replaceFirst(after(definition, "TRIGGER "), " ON " + table + " ", " ");
    return replaceFirst(text, " EXECUTE FUNCTION ", ": ");
  }

  /** A literal loses its cast to the column's own type. */
  static @Nullable String defaultOf(Column column) {
    String expression = column.expression();
    String cast = "'::" + column.type();
    if (expression == null || !expression.startsWith("'") || !expression.endsWith(cast)) {
      return expression;
    }
    int end = expression.length() - cast.length();
    return expression.indexOf('\'', 1) == end ? expression.substring(0, end + 1) : expression;
  }

  private static String after(String text, String word) {
    return text.substring(text.indexOf(word) + word.length());
  }

  private static String replaceFirst(String text, String old, String replacement) {
    int at = text.indexOf(old);
    return at < 0 ? text : text.substring(0, at) + replacement + text.substring(at + old.length());
  }
}
