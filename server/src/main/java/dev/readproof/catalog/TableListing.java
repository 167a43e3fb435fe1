package dev.readproof.catalog;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The tables and views of one schema or of all, in no order, with partitions and children folded
 * into parents.
 *
 * @param schemaNames every schema, whichever was asked for
 */
public record TableListing(List<String> schemaNames, List<Entry> relations) {
  /** One table or view, and whether this login may read any of it. */
  public record Entry(
      String schema,
      String sqlName,
      String kind,
      @Nullable String comment,
      @Nullable TableSize measures,
      boolean readable,
      boolean rowSecurity) {}
}
