package dev.readproof.privileges;

import static dev.readproof.privileges.PrintableNames.literal;
import static java.util.stream.Collectors.joining;

import dev.readproof.privileges.PrivilegeFacts.Fact;
import dev.readproof.sql.QualifiedName;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * SQL conditions that tell whether a fix took. A REVOKE by someone who did not make the grant only
 * warns, and psql then goes on and exits 0.
 */
final class StillHeld {
  /** One privilege of a list, with its column if it has one. */
  private static final Pattern PRIVILEGE =
      Pattern.compile("([A-Z][A-Z ]*[A-Z])(?: \\(((?:\"[^\"]*+\")++|[^)]++)\\))?");

  private StillHeld() {}

  static String membership(String login, String role) {
    return "pg_has_role(%s, %s, 'MEMBER')".formatted(unquoted(login), unquoted(role));
  }

  /** Null where the fix can only succeed or fail. */
  static @Nullable String right(Fact fact) {
    String function = privilegeFunction(fact.kind());
    String privileges = fact.privileges();
    if (function == null || privileges == null || !fact.basis().startsWith("grant")) {
      return null;
    }
    String holder = fact.holder().equals(PrivilegeFacts.PUBLIC) ? "public" : fact.holder();
    String object = takesAPlainName(fact.kind()) ? unquoted(fact.object()) : literal(fact.object());
    String arguments = "(" + unquoted(holder) + ", " + object + ", ";
    String option = fact.basis().equals("grant") ? "" : " WITH GRANT OPTION";
    return PRIVILEGE
        .matcher(privileges)
        .results()
        .map(
            held ->
                (held.group(2) == null
                        ? function + arguments
                        : "has_column_privilege" + arguments + unquoted(held.group(2)) + ", ")
                    + literal(held.group(1) + option)
                    + ")")
        .collect(joining(" OR "));
  }

  private static @Nullable String privilegeFunction(String kind) {
    return switch (kind) {
      case "table", "view", "materialized view", "foreign table" -> "has_table_privilege";
      case "function", "procedure", "aggregate" -> "has_function_privilege";
      case "sequence", "type", "schema", "database", "tablespace", "language", "server" ->
          "has_" + kind + "_privilege";
      case "foreign-data wrapper" -> "has_foreign_data_wrapper_privilege";
      default -> null;
    };
  }

  /** What lives in no schema is looked up by its name as it is, not as SQL spells it. */
  private static boolean takesAPlainName(String kind) {
    return switch (kind) {
      case "schema", "database", "tablespace", "language", "server", "foreign-data wrapper" -> true;
      default -> false;
    };
  }

  private static String unquoted(String spelled) {
    return literal(QualifiedName.parse(spelled).texts().get(0));
  }
}
