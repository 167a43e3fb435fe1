package dev.readproof.service;

import dev.readproof.postgres.Database;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** One database on offer. Under a policy, callers may reach it as different logins and tenants. */
public interface ServedDatabase extends AutoCloseable {
  /**
   * The database as this caller sees it, or a Refusal.
   *
   * @param caller null on stdio, where whoever started the server is the only one
   */
  Backend forCaller(@Nullable Identity caller);

  /** Whether {@link Backend#run} can work at all. */
  boolean servesRows();

  /** Completes with the first connection's settings, or with null if none is to be awaited. */
  default CompletableFuture<Database.@Nullable InForce> inForce() {
    return CompletableFuture.completedFuture(null);
  }

  /** Refuses unless a call could be served now. */
  default void requireReady() {}

  @Override
  default void close() {}
}
