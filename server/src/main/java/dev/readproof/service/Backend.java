package dev.readproof.service;

import dev.readproof.catalog.CatalogSource;
import dev.readproof.error.Layer;
import dev.readproof.postgres.Cancellation;
import dev.readproof.postgres.Query;
import dev.readproof.postgres.Rows;
import java.util.Collection;
import java.util.Map;
import java.util.Set;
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

  /** Refuses unless a call could be served now. */
  default void requireReady() {}

  @Override
  default void close() {}
}
