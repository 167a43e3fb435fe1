package dev.readproof.privileges.access;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * All that one login can read or run, beyond what PostgreSQL gives every login. Names are as SQL
 * spells them, and each list is sorted.
 *
 * @param attributes such as BYPASSRLS, its own or those of a role that it can become
 * @param memberships every role whose rights it can use
 * @param extensions those that it can run functions of
 */
public record LoginAccess(
    String name,
    List<String> attributes,
    List<String> memberships,
    List<Relation> relations,
    List<Function> functions,
    List<String> extensions) {

  /**
   * A table or view.
   *
   * @param columns those that it can read; none if it only lies beneath a readable view
   * @param policies null without row-level security
   * @param query null unless it is a view of the user's own
   */
  public record Relation(
      String name,
      String kind,
      List<String> columns,
      @Nullable List<RowPolicy> policies,
      @Nullable Query query) {
    /** Which of its rows the login sees, in words. */
    public String rows() {
      if (policies == null) {
        return query == null || kind.equals("materialized view")
            ? "All"
            : "Those of its query, run with "
                + (query.asCaller() ? "the login's" : "its owner's")
                + " rights";
      }
      String permitted = conditions(policies, true, " OR ");
      String required = conditions(policies, false, " AND ");
      return permitted.isEmpty()
          ? "None, as no row-level policy lets it see any"
          : "Where " + (required.isEmpty() ? permitted : "(" + permitted + ") AND " + required);
    }

    private static String conditions(
        List<RowPolicy> policies, boolean permissive, String operator) {
      return policies.stream()
          .filter(each -> each.permissive() == permissive)
          .map(each -> Objects.requireNonNullElse(each.condition(), each.name() + " holds"))
          .collect(joining(operator));
    }
  }

  /** A row-level policy for SELECT. Its condition is null if its table was locked. */
  public record RowPolicy(String name, boolean permissive, @Nullable String condition) {}

  /**
   * What a view is made from.
   *
   * @param reads the columns that it uses
   * @param hash of its text, which differs between major versions; null if a table was locked
   * @param portableHash of that text without qualifiers and spaces, which seldom does
   */
  public record Query(
      boolean asCaller, List<String> reads, @Nullable String hash, @Nullable String portableHash) {}

  /** {@code asOwner} if it is SECURITY DEFINER. */
  public record Function(String name, boolean asOwner) {
    public String words() {
      return name + (asOwner ? " as its owner" : "");
    }
  }

  LoginAccess unnamed() {
    return new LoginAccess("", attributes, memberships, relations, functions, extensions);
  }
}
