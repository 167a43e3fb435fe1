package dev.readproof.catalog;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.readproof.error.Layer;
import dev.readproof.error.Refusal;
import dev.readproof.json.Json;
import dev.readproof.sql.SqlText;
import dev.readproof.text.Resources;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Where rights on pg_catalog were revoked from PUBLIC, turns PostgreSQL's refusal of the first
 * object into the GRANT statements for all that the server needs, and for nothing else.
 */
public record MissingGrants(CatalogSource source) implements CatalogSource {
  public static final String RULE = "catalog-denied";

  private static final String INSUFFICIENT_PRIVILEGE = "42501";

  /** What it takes to start a transaction and run {@code denied.sql}. */
  private static final List<String> FUNCTIONS_TO_ASK =
      List.of(
          "current_schemas(boolean)",
          "current_setting(text)",
          "generate_series(integer,integer)",
          "has_function_privilege(oid,text)",
          "has_table_privilege(oid,text)",
          "json_build_object(\"any\")",
          "pg_backend_pid()",
          "set_config(text,text,boolean)");

  /** The answer of {@code denied.sql}. */
  public record Denied(String login, List<String> tables, List<String> functions) {}

  @Override
  public String read(String sql, List<@Nullable String> params) {
    try {
      return source.read(sql, params);
    } catch (Refusal refusal) {
      throw explain(refusal);
    }
  }

  /** The failure of a statement of ours, with the grants that it lacked if that is the cause. */
  public Refusal explain(Refusal refusal) {
    if (!INSUFFICIENT_PRIVILEGE.equals(refusal.sqlstate())) {
      return refusal;
    }
    String grants = grants();
    return grants.isEmpty()
        ? refusal
        : new Refusal(
                Layer.DATABASE,
                RULE,
                "This login may not use a part of pg_catalog that Readproof needs: "
                    + refusal.getMessage())
            .withSqlstate(INSUFFICIENT_PRIVILEGE)
            .withHint("Ask a superuser to run this in the same database:" + grants);
  }

  private String grants() {
    Denied denied;
    try {
      denied =
          Json.read(Denied.class, source.read(Resources.read(getClass(), "denied.sql"), List.of()));
    } catch (Refusal refusal) {
      if (!INSUFFICIENT_PRIVILEGE.equals(refusal.sqlstate())) {
        throw refusal;
      }
      // Not even the login's name can be asked for. PUBLIC holds these on a stock database.
      return " GRANT USAGE ON SCHEMA pg_catalog TO PUBLIC;"
          + grant("EXECUTE ON FUNCTION", FUNCTIONS_TO_ASK, "PUBLIC");
    }
    String login = SqlText.identifier(denied.login());
    Set<String> needed = neededNames();
    return grant("SELECT ON TABLE", among(needed, denied.tables()), login)
        + grant("EXECUTE ON FUNCTION", among(needed, denied.functions()), login);
  }

  /** The relations and functions of pg_catalog that the server's own SQL uses. */
  public static Set<String> neededNames() {
    return Resources.read(MissingGrants.class, "needed.txt")
        .lines()
        .filter(line -> !line.isBlank() && !line.startsWith("#"))
        .collect(toSet());
  }

  /** Objects are as SQL spells them: a function has its arguments, and a keyword has quotes. */
  private static List<String> among(Set<String> names, List<String> objects) {
    return objects.stream()
        .filter(object -> names.contains(object.replaceAll("\"|\\(.*", "")))
        .sorted()
        .toList();
  }

  private static String grant(String right, List<String> objects, String grantee) {
    String qualified = objects.stream().map(name -> "pg_catalog." + name).collect(joining(", "));
    return objects.isEmpty() ? "" : " GRANT " + right + " " + qualified + " TO " + grantee + ";";
  }
}
