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

  /** What the name may denote. */
  enum Kind {
    CALL,
    /** {@code table.name}, which calls a function on the row if there is no such column. */
    ROW_FIELD,
    OPERATOR,
    RELATION,
    TYPE
  }
}
