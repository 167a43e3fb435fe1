package dev.readproof.service;

import dev.readproof.catalog.CatalogSource;
import dev.readproof.error.Layer;
import dev.readproof.layers.Layers;
import dev.readproof.postgres.Cancellation;
import dev.readproof.postgres.Database;
import dev.readproof.postgres.Query;
import dev.readproof.postgres.Rows;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A PostgreSQL database behind the layers. */
final class LayeredBackend implements Backend {
  private final Database database;
  private final Layers layers;

  LayeredBackend(Database database, Set<Layer> on, Set<String> allowedFunctions, boolean shared) {
    this.database = database;
    layers = new Layers(database, on, allowedFunctions, shared);
  }

  @Override
  public Rows run(Query query, Cancellation cancellation) {
    return layers.run(query, cancellation);
  }

  @Override
  public CatalogSource catalog(Cancellation cancellation) {
    return layers.catalog(cancellation);
  }

  @Override
  public void warmUp() {
    layers.warmUp();
  }

  @Override
  public void requireReady() {
    database.readCatalog("SELECT 1", List.of(), new Cancellation());
  }

  @Override
  public CompletableFuture<Database.@Nullable InForce> inForce() {
    boolean warmsUp = layers.on().contains(Layer.ROLE) || layers.on().contains(Layer.AST);
    return warmsUp ? database.inForce() : Backend.super.inForce();
  }

  @Override
  public boolean servesRows() {
    return true;
  }

  @Override
  public Set<Layer> layers() {
    return layers.on();
  }

  @Override
  public @Nullable String login() {
    return database.login();
  }

  @Override
  public Map<Long, String> refusedFunctions(Collection<Long> oids, Cancellation cancellation) {
    return layers.refusedFunctions(oids, cancellation);
  }

  @Override
  public void close() {
    layers.close();
  }
}
