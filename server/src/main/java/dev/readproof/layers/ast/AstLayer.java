package dev.readproof.layers.ast;

import dev.readproof.catalog.CatalogSource;
import dev.readproof.error.Layer;
import dev.readproof.error.Refusal;
import dev.readproof.layers.ast.functions.AllowedFunctions;
import dev.readproof.layers.ast.syntax.Read;
import dev.readproof.postgres.Precondition;
import dev.readproof.postgres.Query;
import dev.readproof.postgres.QueryTerms;
import dev.readproof.postgres.Rows;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * The AST layer of one database. Thread-safe.
 *
 * <p>It judges from a snapshot of the catalog, and PostgreSQL confirms the snapshot's stamp just
 * before it runs the query. So a call takes one round trip, yet sees each function as it is now.
 */
public final class AstLayer {
  private static final int MAX_ATTEMPTS = 5;

  private final AllowedFunctions allowed;
  private volatile @Nullable Snapshot cached;

  /** Throws IllegalArgumentException if one of {@code allowedFunctions} is not a name. */
  public AstLayer(Set<String> allowedFunctions) {
    allowed = new AllowedFunctions(allowedFunctions);
  }

  /** Hands the query to {@code database} if it is a read without side effects. */
  public Rows run(
      Query query, CatalogSource catalog, BiFunction<Query, QueryTerms, Rows> database) {
    Read read = Read.of(query.sql());
    Snapshot stale = null;
    for (int attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
      Snapshot snapshot = snapshot(catalog, stale);
      Refusal refusal = snapshot.policy().judge(read);
      if (refusal == null) {
        try {
          return database.apply(query, new QueryTerms(snapshot.stamp(), null, false));
        } catch (Precondition.Changed e) {
          // The query did not run. It is judged again below.
        }
      } else if (snapshot.isCurrent(catalog)) {
        throw refusal;
      }
      stale = snapshot;
    }
    throw new Refusal(
            Layer.AST,
            "catalog-changing",
            "Functions, views or policies kept changing while the query was being checked.")
        .withHint("Try again when the migration has finished.");
  }

  /** Loads the facts and the parser, so that the first call need not. May throw a Refusal. */
  public void warmUp(CatalogSource catalog) {
    // The facts come first: a call that arrives meanwhile starts with the parser.
    snapshot(catalog, null).policy().judge(Read.of("SELECT count(*) FROM t WHERE a = 1"));
  }

  /** Why a call would be refused now, for each of these functions that would be. */
  public Map<Long, String> refusals(CatalogSource catalog, Collection<Long> functionOids) {
    Snapshot snapshot = snapshot(catalog, null);
    if (!snapshot.isCurrent(catalog)) {
      snapshot = snapshot(catalog, snapshot);
    }
    Map<Long, String> reasons = new HashMap<>();
    for (long oid : functionOids) {
      String reason = snapshot.policy().whyRefused(oid);
      if (reason != null) {
        reasons.put(oid, reason);
      }
    }
    return reasons;
  }

  private Snapshot snapshot(CatalogSource catalog, @Nullable Snapshot stale) {
    Snapshot snapshot = cached;
    return snapshot == null || snapshot.isSame(stale) ? reload(catalog, stale) : snapshot;
  }

  /** Calls that find the same snapshot stale share one load. */
  private synchronized Snapshot reload(CatalogSource catalog, @Nullable Snapshot stale) {
    Snapshot snapshot = cached;
    if (snapshot == null || snapshot.isSame(stale)) {
      snapshot = Snapshot.load(catalog, allowed);
      cached = snapshot;
    }
    return snapshot;
  }
}
