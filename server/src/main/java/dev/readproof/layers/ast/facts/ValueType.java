package dev.readproof.layers.ast.facts;

import java.util.List;

/**
 * A type, as far as it decides which overloads a value can be passed to.
 *
 * @param oid 0 for a type with rules of its own, such as a row or {@code anyelement}
 * @param implicitCasts the oids of the types that it becomes without a cast in the SQL
 */
public record ValueType(long oid, boolean isArray, List<Long> implicitCasts) {
  public static final ValueType UNKNOWN = new ValueType(0, false, List.of());

  /** False only where PostgreSQL surely would not pass such a value to that parameter. */
  public boolean mayBecome(ValueType parameter) {
    return oid == 0
        || parameter.oid == 0
        || oid == parameter.oid
        || (isArray && parameter.isArray)
        || implicitCasts.contains(parameter.oid);
  }
}
