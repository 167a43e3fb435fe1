package dev.readproof.catalog;

import dev.readproof.error.Refusal;
import dev.readproof.json.Json;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Runs a catalog query. An engine that rejects it is asked again without the size and statistics
 * functions, and then from {@code information_schema}. A locked table is described again without
 * what waits for it. {@code notes} says what that cost.
 */
record CatalogReader(CatalogSource source, List<String> notes) {
  /** No such function, table, column or type; not supported; not understood; not permitted. */
  private static final Set<String> LACKING =
      Set.of("42883", "42P01", "42703", "42704", "0A000", "42601", "42501");

  private static final String LOCK_TIMEOUT = "55P03";

  private static final Set<String> PORTABLE =
      Set.of("relation", "table", "listing", "overview", "keys", "find", "functions");

  <T> T read(Class<T> type, String name, String... parameters) {
    List<@Nullable String> values = List.of(parameters);
    String full = new CatalogQuery(name, CatalogQuery.NOTHING).text();
    Refusal first;
    try {
      return Json.read(type, source.read(full, values));
    } catch (Refusal refusal) {
      if (LOCK_TIMEOUT.equals(refusal.sqlstate()) && name.equals("table")) {
        notes.add(
            "Another session has locked this table or one that it uses. Left out until that ends:"
                + " checks, exclusion constraints, allowed values, indexes, triggers, rules, its"
                + " definition or partition key, and the expressions of policies and generated"
                + " columns.");
        return Json.read(
            type, source.read(new CatalogQuery(name, CatalogQuery.OPENING).text(), values));
      }
      first = ifLacking(refusal);
    }
    String unmeasured = new CatalogQuery(name, CatalogQuery.MEASURES).text();
    String json = unmeasured.equals(full) ? null : attempt(unmeasured, values);
    String loss = "Any sizes and row estimates are left out";
    if (json == null && PORTABLE.contains(name)) {
      json = attempt(new CatalogQuery("portable/" + name, CatalogQuery.MEASURES).text(), values);
      loss =
          "This is only what information_schema shows this login, so keys and more may be missing";
    }
    boolean lacksGrants = first.rule().equals(MissingGrants.RULE);
    if (json == null) {
      throw lacksGrants
          ? first
          : first.withHint(
              "This engine lacks a part of PostgreSQL's catalog that this answer needs."
                  + " list_tables and describe_table need less.");
    }
    notes.add(
        (loss + ": the database answered \"" + first.getMessage() + "\".")
            + (lacksGrants ? " " + first.hint() : ""));
    return Json.read(type, json);
  }

  private @Nullable String attempt(String sql, List<@Nullable String> values) {
    try {
      return source.read(sql, values);
    } catch (Refusal refusal) {
      ifLacking(refusal);
      return null;
    }
  }

  /** Throws any refusal that a plainer query would meet as well, such as a timeout. */
  private static Refusal ifLacking(Refusal refusal) {
    if (refusal.sqlstate() == null || !LACKING.contains(refusal.sqlstate())) {
      throw refusal;
    }
    return refusal;
  }
}
