package dev.readproof.layers.ast.facts;

import java.util.List;

/**
 * Code that PostgreSQL runs because of a type, with no call in the SQL: a cast or a default
 * ordering.
 *
 * @param function the oid of a cast's function, or 0
 * @param family the oid of an ordering's operator family, or 0
 * @param servesAnyType whether it can also run on a value whose type the SQL cannot know
 */
public record TypeHook(
    Trigger trigger,
    List<Long> types,
    long function,
    long family,
    boolean servesAnyType,
    boolean implicitFromArray,
    boolean ofExtension) {

  /** What it takes for the code to run. */
  public enum Trigger {
    /** One of the types is named, as in a cast. */
    NAMED,
    /** A value has one of the types. */
    VALUE,
    /** The same, and the SQL holds a cast. */
    VALUE_AND_CAST,
    /** Nothing that can be seen, since its types are built in. */
    EVERY_QUERY
  }
}
