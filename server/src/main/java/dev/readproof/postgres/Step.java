package dev.readproof.postgres;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.postgresql.core.Oid;

/** One statement of a {@link Pipeline}, with its parameters as text. It equals only itself. */
public final class Step {
  /** Stands in a list for a step that this call does not need. It is not sent. */
  public static final Step NONE = fresh("");

  enum Kind {
    /** Ours, with {@code text} parameters, and worth keeping prepared. */
    KEPT,
    /** The same, but parsed anew each time. */
    FRESH,
    /** Ours and kept. Its failure means that a {@link Precondition} no longer holds. */
    PRECONDITION,
    /** The caller's. It runs as in psql, and is cancelled if it gives far more rows than wanted. */
    STOPPABLE,
    /**
     * The same under a row limit, which mostly spares the cancel but rules out parallel workers.
     */
    BARE_SCAN,
    /** The caller's, under a row limit and never cancelled. */
    LIMITED,
    /** Any number of statements, sent alone by the simple protocol. Nothing holds them back. */
    STACKED
  }

  final String sql;
  final List<@Nullable String> params;
  final Kind kind;
  final int maxRows;
  private final Query query;

  Step(String sql, List<@Nullable String> params, Kind kind) {
    this(new Query(sql, params, Integer.MAX_VALUE), kind);
  }

  Step(Query query, Kind kind) {
    this.query = query;
    sql = query.sql();
    params = query.params();
    maxRows = query.maxRows();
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

  public String sql() {
    return sql;
  }

  public @Nullable HypotheticalIndexes indexes() {
    return query.indexes();
  }

  @Nullable RowListener listener() {
    return query.listener();
  }

  /** The oid of a parameter's type, counted from 0. */
  int parameterType(int index) {
    List<Integer> declared = query.parameterTypes();
    if (!isCallers()) {
      return Oid.TEXT;
    }
    return index < declared.size() ? declared.get(index) : Oid.UNSPECIFIED;
  }

  /** The same statement, to be sent in another way. */
  Step as(Kind other) {
    return new Step(query, other);
  }

  boolean isCallers() {
    return !isKept() && kind != Kind.FRESH;
  }

  boolean isKept() {
    return kind == Kind.KEPT || kind == Kind.PRECONDITION;
  }
}
