package dev.readproof.postgres;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** One statement of a {@link Pipeline}, with its parameters as text. */
record Step(String sql, List<@Nullable String> params, Kind kind) {
  enum Kind {
    /** Ours, with {@code text} parameters, and worth keeping prepared. */
    KEPT,
    /** Parsed anew each time, with parameter types left to PostgreSQL. */
    FRESH,
    /** Any number of statements, sent alone by the simple protocol. Nothing holds them back. */
    STACKED
  }

  static Step kept(String sql) {
    return kept(sql, List.of());
  }

  static Step kept(String sql, List<@Nullable String> params) {
    return new Step(sql, params, Kind.KEPT);
  }

  static Step fresh(String sql) {
    return fresh(sql, List.of());
  }

  static Step fresh(String sql, List<@Nullable String> params) {
    return new Step(sql, params, Kind.FRESH);
  }
}
