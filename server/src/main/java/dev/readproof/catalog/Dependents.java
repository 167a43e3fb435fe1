package dev.readproof.catalog;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What depends on one column.
 *
 * @param objects those that PostgreSQL tracks, at any depth
 * @param mentions functions and triggers whose text names the column or a view on it
 */
public record Dependents(
    boolean inherited, boolean inPartitionKey, List<Dependent> objects, List<String> mentions) {

  /**
   * An object, named as in PostgreSQL's own messages.
   *
   * @param silently whether it goes with the column even without CASCADE
   * @param through the view by way of which it depends on the column
   * @param comment a constraint's
   */
  public record Dependent(
      String name, boolean silently, @Nullable String through, @Nullable String comment) {}
}
