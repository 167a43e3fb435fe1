package dev.readproof.layers.transaction;

import dev.readproof.json.Json;
import dev.readproof.postgres.Results;
import dev.readproof.postgres.Step;
import dev.readproof.sql.SqlText;
import dev.readproof.text.Resources;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Asks where row-level security applied, so that the reply can say that rows may be hidden. */
final class RowSecurityCheck {
  private static final String SQL = Resources.read(RowSecurityCheck.class, "row-security.sql");

  /** Until the rollback, our locks name all that the query read. */
  private static final String LOCKED = Resources.read(RowSecurityCheck.class, "own-locks.sql");

  private static final String LISTED = "SELECT pg_catalog.unnest((SELECT $1::pg_catalog.oid[]))";
  private static final String SECURED = "SELECT oid FROM pg_catalog.pg_class WHERE relrowsecurity";
  private static final String AMONG_LISTED = sql(LISTED, LISTED);
  private static final Step AMONG_LOCKED = Step.kept(sql(LOCKED, LOCKED));
  private static final Step AMONG_ALL = Step.kept(sql(SECURED, "SELECT v.oid"));

  private RowSecurityCheck() {}

  /** {@code candidates} is null if the tables that the query can read are not known. */
  static Step step(@Nullable List<Long> candidates) {
    if (candidates == null) {
      return AMONG_LOCKED;
    }
    return candidates.isEmpty()
        ? Step.NONE
        : Step.kept(AMONG_LISTED, List.of(SqlText.array(candidates)));
  }

  /** The same after a cancel, which releases the query's locks. It may name too many tables. */
  static Step stepWithoutLocks(@Nullable List<Long> candidates) {
    return candidates == null ? AMONG_ALL : step(candidates);
  }

  private static String sql(String candidates, String viewsRead) {
    return SQL.replace("{candidates}", candidates).replace("{views}", viewsRead);
  }

  static List<String> tables(Results results, Step step) {
    String names = step == Step.NONE ? null : results.of(step).value(0);
    return names == null ? List.of() : Json.readList(String.class, names);
  }
}
