package dev.readproof.layers.ast.functions;

import org.jspecify.annotations.Nullable;

/**
 * A place where SQL may use something in the catalog.
 *
 * @param arguments how many a call has, or {@link #ANY}
 * @param token the index of the token that stands there
 */
record NameUse(Kind kind, @Nullable String schema, String name, int arguments, int token) {
  static final int ANY = -1;

  /** The same for all uses that may denote the same things. */
  String key() {
    return "use " + kind + arguments + '\0' + (schema == null ? "" : schema) + '\0' + name;
  }

  /** What the name may denote, and the first letter of such a node's id. */
  enum Kind {
    CALL('f'),
    /** {@code table.name}, which calls a function on the row if there is no such column. */
    ROW_FIELD('f'),
    OPERATOR('o'),
    RELATION('r'),
    TYPE('n');

    final char letter;

    Kind(char letter) {
      this.letter = letter;
    }
  }
}
