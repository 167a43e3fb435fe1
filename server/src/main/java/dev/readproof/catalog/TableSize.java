package dev.readproof.catalog;

import org.jspecify.annotations.Nullable;

/**
 * How large a relation is, with its partitions or the tables that inherit from it. What is not
 * known is null.
 *
 * @param rows an estimate
 * @param size with indexes and TOAST, as {@code pg_size_pretty} puts it
 */
public record TableSize(
    @Nullable Long rows,
    @Nullable String size,
    @Nullable Integer partitions,
    @Nullable Integer childTables) {
  public static final TableSize UNKNOWN = new TableSize(null, null, null, null);
}
