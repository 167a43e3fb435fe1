package dev.readproof.service;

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

  /** Refuses unless a call could be served now. */
  default void requireReady() {}

  @Override
  default void close() {}
}
