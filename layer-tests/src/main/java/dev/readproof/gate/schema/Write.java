package dev.readproof.gate.schema;

import dev.readproof.privileges.Rule;
import java.util.List;

/**
 * One kind of write to one object. The columns of writes.sql.
 *
 * @param kind such as "table" or "materialized view"
 * @param object its name as SQL spells it
 * @param statements each must be refused
 * @param columns for each statement, the column that it aims at, or the empty string
 * @param inEarnest for each statement, the form that changes something if it is let through
 */
record Write(
    String kind,
    String object,
    String verb,
    List<String> statements,
    List<String> columns,
    List<String> inEarnest) {

  String name() {
    return verb.equals("CREATE") ? "CREATE in " + kind + " " + object : verb + " " + object;
  }

  /** The words of the grants that would allow it. */
  String privileges() {
    return switch (verb) {
      case "DROP", "REFRESH" -> "OWNER MAINTAIN";
      case "nextval", "setval" -> "USAGE UPDATE";
      default -> verb;
    };
  }

  /** The audit's rule for the right to make it. A policy cannot accept that of DROP. */
  Rule rule() {
    return switch (verb) {
      case "DROP" -> Rule.OWNER;
      case "REFRESH" -> Rule.TABLE_MAINTAIN;
      case "CREATE" -> Rule.CREATE_OBJECT;
      case "nextval", "setval" -> Rule.SEQUENCE_WRITE;
      default -> Rule.TABLE_WRITE;
    };
  }

  /** Whether PostgreSQL may reject the write for everyone, as with a view that is not updatable. */
  boolean mayBeImpossible() {
    return kind.equals("view") || kind.equals("foreign table");
  }
}
