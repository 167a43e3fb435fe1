package dev.readproof.tools.schema;

import dev.readproof.catalog.Policy;
import dev.readproof.catalog.TableAccess;
import dev.readproof.json.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Which rows one role may select, insert, update and delete, by PostgreSQL's rules. */
record PolicyMatrix(TableAccess access, TableAccess.Role role) {
  private static final String ALL_ROWS = "all rows";
  private static final String NO_ROWS = "no rows";

  Map<String, Object> row() {
    Map<String, Object> row =
        Json.object(
            "role",
            role.name(),
            "this_login",
            BriefValues.ifTrue(role.current()),
            "bypasses",
            bypass());
    for (String operation : List.of("SELECT", "INSERT", "UPDATE", "DELETE")) {
      row.put(operation.toLowerCase(Locale.ROOT), cell(operation));
    }
    if (role.usesSchema()
        && role.privileges().contains("TRUNCATE")
        && access.kind().endsWith("table")) {
      // No policy applies to TRUNCATE.
      row.put("truncate", ALL_ROWS);
    }
    return row;
  }

  /** Why the policies do not bind this role, though they are on. */
  private @Nullable String bypass() {
    if (access.rowSecurity().equals("off")) {
      return null;
    }
    if (role.superuser() || role.bypasses()) {
      return role.superuser() ? "superuser" : "BYPASSRLS";
    }
    return role.owner() && !access.rowSecurity().equals("forced") ? "owner" : null;
  }

  private String cell(String operation) {
    boolean wholeTable = role.privileges().contains(operation);
    if (!role.usesSchema() || !(wholeTable || role.columnPrivileges().contains(operation))) {
      return "no privilege";
    }
    return rows(operation) + (wholeTable ? "" : " (some columns)");
  }

  private String rows(String operation) {
    if (access.kind().equals("view")) {
      return "granted";
    }
    if (access.rowSecurity().equals("off") || bypass() != null) {
      return ALL_ROWS;
    }
    String existing = condition(operation, Policy::using);
    // Without WITH CHECK, a policy holds new rows to its USING.
    String written =
        condition(operation, policy -> policy.check() == null ? policy.using() : policy.check());
    if (operation.equals("INSERT")) {
      return written;
    }
    if (!operation.equals("UPDATE") || existing.equals(NO_ROWS) || existing.equals(written)) {
      return existing;
    }
    return written.equals(NO_ROWS) ? NO_ROWS : existing + "; new rows: " + written;
  }

  /** Any permissive policy and every restrictive one must hold; with no permissive one, none do. */
  private String condition(String operation, Function<Policy, @Nullable String> expressionOf) {
    List<String> any = new ArrayList<>();
    List<String> every = new ArrayList<>();
    for (Policy policy : access.policies()) {
      String expression = expressionOf.apply(policy);
      if (expression != null
          && role.policies().contains(policy.name())
          && (policy.command().equals("ALL") || policy.command().equals(operation))) {
        (policy.permissive() ? any : every).add(expression);
      }
    }
    any.removeIf("false"::equals);
    every.removeIf("true"::equals);
    if (any.isEmpty() || every.contains("false")) {
      return NO_ROWS;
    }
    if (!any.contains("true")) {
      every.add(0, joined(any, " OR "));
    }
    return every.isEmpty() ? ALL_ROWS : "where " + joined(every, " AND ");
  }

  private static String joined(List<String> expressions, String operator) {
    return expressions.size() == 1
        ? expressions.get(0)
        : "(" + String.join(")" + operator + "(", expressions) + ")";
  }
}
