package dev.readproof.postgres;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** One statement of a {@link Pipeline}, with its parameters as text. It equals only itself. */
public final class Step {
  /** Stands in a list for a step that this call does not need. It is not sent. */
  public static final Step NONE = fresh("");

  enum Kind {
    /** Ours, with {@code text} parameters, and worth keeping prepared. */
    KEPT,
    /** Kept too. Its failure means that a {@link Precondition} no longer holds. */
    PRECONDITION,
    /** Parsed anew each time, with parameter types left to PostgreSQL. */
    FRESH,
    /** Any number of statements, sent alone by the simple protocol. Nothing holds them back. */
    STACKED
  }

  final String sql;
  final List<@Nullable String> params;
  final Kind kind;

  Step(String sql, List<@Nullable String> params, Kind kind) {
    this.sql = sql;
    this.params = params;
    this.kind = kind;
  }

  public static Step kept(String sql) {
    return kept(sql, List.of());
  }

  public static Step kept(String sql, List<@Nullable String> params) {
    return new Step(sql, params, Kind.KEPT);
  }

  public static Step fresh(String sql) {
    return fresh(sql, List.of());
  }

  public static Step fresh(String sql, List<@Nullable String> params) {
    return new Step(sql, params, Kind.FRESH);
  }

  boolean isKept() {
    return kind == Kind.KEPT || kind == Kind.PRECONDITION;
  }
}
