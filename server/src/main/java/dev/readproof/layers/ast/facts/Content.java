package dev.readproof.layers.ast.facts;

/** What a parameter can hold, as far as that bears on passing SQL to a function. */
public enum Content {
  /** A built-in string type. */
  TEXT,
  /** A built-in type that holds no text, such as a number or a date, or an array of one. */
  PLAIN,
  /** A domain over such a type. */
  DOMAIN,
  /** An extension's or an application's own type, such as an enum. */
  OWN,
  /** {@code regproc} or {@code regprocedure}. */
  FUNCTION,
  /** Any other reference to something in the catalog, such as {@code regclass}. */
  OID,
  ROW,
  /** Any other type that may hold text, such as {@code jsonb} or {@code anyelement}. */
  ANYTHING;

  /** Whether a caller could name SQL, a function or a relation with such a value. */
  public boolean mayNameCode() {
    return this != PLAIN && this != DOMAIN && this != OWN;
  }
}
