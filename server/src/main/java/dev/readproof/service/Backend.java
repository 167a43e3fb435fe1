package dev.readproof.service;

import dev.readproof.catalog.CatalogSource;
import dev.readproof.error.Layer;
import dev.readproof.postgres.Cancellation;
import dev.readproof.postgres.Database;
import dev.readproof.postgres.Query;
import dev.readproof.postgres.Rows;
import java.util.Collection;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** One database as the tools see it. */
public interface Backend extends AutoCloseable {
  /** Whether {@link #run} can work at all. */
  boolean servesRows();

  Set<Layer> layers();

  @Nullable String login();

  CatalogSource catalog(Cancellation cancellation);

  Rows run(Query query, Cancellation cancellation);

  Map<Long, String> refusedFunctions(Collection<Long> oids, Cancellation cancellation);

  /** Starts, in the background, the work that the first call would wait for. */
  default void warmUp() {}

  /** Completes with the first connection's settings, or with null if none is to be awaited. */
  default CompletableFuture<Database.@Nullable InForce> inForce() {
    return CompletableFuture.completedFuture(null);
  }

  /** Refuses unless a call could be served now. */
  default void requireReady() {}

  @Override
  default void close() {}
}
