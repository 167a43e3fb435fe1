package dev.readproof.service;

import dev.readproof.catalog.CatalogSource;
import dev.readproof.error.Layer;
import dev.readproof.error.Refusal;
import dev.readproof.layers.ast.AstLayer;
import dev.readproof.layers.role.RoleLayer;
import dev.readproof.postgres.Cancellation;
import dev.readproof.postgres.Database;
import dev.readproof.postgres.Query;
import dev.readproof.postgres.Rows;
import dev.readproof.sql.SqlLimits;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A PostgreSQL database behind the layers. Every query for table data passes {@link #run}. */
public final class LayeredBackend implements Backend {
  private final Database database;
  private final Set<Layer> layers;
  private final AstLayer astLayer;
  private final RoleLayer roleLayer;

  /** The transaction layer is the database's own: open it to match {@code layers}. */
  public LayeredBackend(Database database, Set<Layer> layers, Set<String> allowedFunctions) {
    this.database = database;
    this.layers = layers;
    astLayer = new AstLayer(allowedFunctions);
    roleLayer = new RoleLayer(catalog(new Cancellation()));
  }

  @Override
  public Rows run(Query query, Cancellation cancellation) {
    SqlLimits.check(query.sql());
    if (layers.contains(Layer.ROLE)) {
      roleLayer.require();
    }
    if (layers.contains(Layer.AST)) {
      return astLayer.run(
          query,
          catalog(cancellation),
          (accepted, precondition) -> database.run(accepted, precondition, cancellation));
    }
    return database.run(query, null, cancellation);
  }

  @Override
  public CatalogSource catalog(Cancellation cancellation) {
    return (sql, params) -> database.readCatalog(sql, params, cancellation);
  }

  @Override
  public void warmUp() {
    if (layers.contains(Layer.ROLE)) {
      inBackground(roleLayer::warmUp);
    }
    if (layers.contains(Layer.AST)) {
      inBackground(() -> astLayer.warmUp(catalog(new Cancellation())));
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

  @Override
  public void requireReady() {
    database.readCatalog("SELECT 1", List.of(), new Cancellation());
  }

  @Override
  public boolean servesRows() {
    return true;
  }

  @Override
  public Set<Layer> layers() {
    return layers;
  }

  @Override
  public @Nullable String login() {
    return database.login();
  }

  @Override
  public Map<Long, String> refusedFunctions(Collection<Long> oids, Cancellation cancellation) {
    return layers.contains(Layer.AST) ? astLayer.refusals(catalog(cancellation), oids) : Map.of();
  }

  @Override
  public void close() {
    roleLayer.close();
    database.close();
  }
}
