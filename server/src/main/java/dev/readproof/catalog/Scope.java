package dev.readproof.catalog;

import java.util.Set;

/**
 * The part of a database that a policy opens to a login. Every name is exact, as the catalog has
 * it, and unquoted.
 *
 * @param schemas those that are open whole
 * @param relations tables and views that are open by name
 * @param withheld columns that stay closed, although their relation may be open
 * @param functions functions that the policy allows by name, with every overload
 */
public record Scope(
    Set<String> schemas, Set<Member> relations, Set<ColumnName> withheld, Set<Member> functions) {
  /** A relation or a function in its schema. */
  public record Member(String schema, String name) {}

  public record ColumnName(String schema, String relation, String name) {}
}
