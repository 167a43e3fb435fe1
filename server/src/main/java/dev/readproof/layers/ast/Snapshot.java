package dev.readproof.layers.ast;

import dev.readproof.catalog.CatalogSource;
import dev.readproof.json.Json;
import dev.readproof.layers.ast.functions.AllowedFunctions;
import dev.readproof.layers.ast.functions.FunctionPolicy;
import dev.readproof.layers.ast.functions.KnownFunctions;
import dev.readproof.postgres.Precondition;
import dev.readproof.text.Resources;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The function policy for the catalog as it was at one moment, and the stamp of that moment. */
record Snapshot(FunctionPolicy policy, Precondition stamp) {
  static Snapshot load(CatalogSource catalog, AllowedFunctions allowed) {
    String stamp = sql("stamp");
    Snapshot small = load(catalog, allowed, "SELECT " + stamp, "NULL");
    if (!small.policy.refusesAType()) {
      return small;
    }
    String both = "SELECT pg_catalog.concat(" + stamp + ", '/', " + sql("types-stamp") + ")";
    return load(catalog, allowed, both, sql("types"));
  }

  /** One statement reads the facts and their stamp, so that the two agree. */
  private static Snapshot load(
      CatalogSource catalog, AllowedFunctions allowed, String stampSql, String typesSql) {
    String select =
        "SELECT json_build_object('stamp', ("
            + stampSql
            + "), 'facts', "
            + sql("facts")
            + ", 'types', "
            + typesSql
            + ")";
    String notable = String.join(",", KnownFunctions.stableBuiltInsOfNote());
    Map<String, Object> json = Json.readObject(catalog.read(select, List.of(notable)));
    return new Snapshot(
        new FunctionPolicy(FactsJson.read(json.get("facts"), json.get("types")), allowed),
        new Precondition(stampSql, List.of(), String.valueOf(json.get("stamp"))));
  }

  /** A record's own {@code equals} costs the first call tens of milliseconds to set up. */
  boolean isSame(@Nullable Snapshot other) {
    return other != null && policy == other.policy;
  }

  boolean isCurrent(CatalogSource catalog) {
    String now = catalog.read("SELECT to_json((" + stamp.sql() + "))", List.of());
    return stamp.expected().equals(Json.read(now));
  }

  private static String sql(String name) {
    return "(" + Resources.read(Snapshot.class, name + ".sql") + ")";
  }
}
