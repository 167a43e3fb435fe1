package dev.readproof.layers;

import dev.readproof.catalog.CatalogSource;
import dev.readproof.catalog.DatabaseCatalog;
import dev.readproof.error.Layer;
import dev.readproof.error.Refusal;
import dev.readproof.layers.ast.AstLayer;
import dev.readproof.layers.role.RoleLayer;
import dev.readproof.layers.transaction.ReadOnlyTransaction;
import dev.readproof.postgres.Cancellation;
import dev.readproof.postgres.Database;
import dev.readproof.postgres.Execution;
import dev.readproof.postgres.Query;
import dev.readproof.postgres.QueryTerms;
import dev.readproof.postgres.Rows;
import dev.readproof.postgres.UnguardedAutocommit;
import dev.readproof.sql.SqlLimits;
import java.util.Collection;
import java.util.Map;
import java.util.Set;

/** One database behind the three layers. This is the only place where one is switched off. */
public final class Layers implements AutoCloseable {
  private final Database database;
  private final Set<Layer> on;
  private final RoleLayer role;
  private final AstLayer ast;
  private final Execution execution;

  /** Takes over the database, and closes it when it is closed. */
  public Layers(Database database, Set<Layer> on, Set<String> allowedFunctions, boolean shared) {
    this.database = database;
    this.on = on;
    role = new RoleLayer(catalog(new Cancellation()));
    ast = new AstLayer(allowedFunctions, shared);
    execution =
        on.contains(Layer.TRANSACTION)
            ? new ReadOnlyTransaction(database.settings())
            : new UnguardedAutocommit(database.settings());
  }

  /** Runs a query that is not trusted, or throws the {@link Refusal} that says why not. */
  public Rows run(Query query, Cancellation cancellation) {
    SqlLimits.check(query.sql());
    if (on.contains(Layer.ROLE)) {
      role.require();
    }
    if (on.contains(Layer.AST)) {
      return ast.run(
          query,
          catalog(cancellation),
          (accepted, terms) -> database.run(execution, accepted, terms, cancellation));
    }
    return database.run(execution, query, QueryTerms.NONE, cancellation);
  }

  /** For our own SQL about the catalog, which is read-only whichever layers are on. */
  public CatalogSource catalog(Cancellation cancellation) {
    return DatabaseCatalog.over((sql, params) -> database.readCatalog(sql, params, cancellation));
  }

  /** Why {@link #run} would refuse a call, for each of these functions that it would. */
  public Map<Long, String> refusedFunctions(Collection<Long> oids, Cancellation cancellation) {
    return on.contains(Layer.AST) ? ast.refusals(catalog(cancellation), oids) : Map.of();
  }

  /** Starts, in the background, the work that the first call would wait for. */
  public void warmUp() {
    if (on.contains(Layer.ROLE)) {
      inBackground(role::warmUp);
    }
    if (on.contains(Layer.AST)) {
      inBackground(() -> ast.warmUp(catalog(new Cancellation())));
    }
  }

  private static void inBackground(Runnable work) {
    Thread thread =
        new Thread(
            () -> {
              try {
                work.run();
              } catch (Refusal databaseIsDown) {
                // The first call meets the same failure, and reports it.
              }
            },
            "readproof-warm-up");
    thread.setDaemon(true);
    thread.start();
  }

  public Set<Layer> on() {
    return on;
  }

  @Override
  public void close() {
    role.close();
    database.close();
  }
}
