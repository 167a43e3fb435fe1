package dev.readproof.catalog;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The likeliest of the {@code total} texts that hold a word of a search.
 *
 * @param others when there are none, every name
 */
public record SearchHits(int total, List<Hit> hits, List<String> others) {
  /**
   * One text of one object.
   *
   * @param context the name of the table that it belongs to, or empty
   * @param field what the text is: "name", "comment", "label" or "source"
   * @param type a column's
   */
  public record Hit(
      String kind,
      String sqlName,
      String context,
      String field,
      String text,
      @Nullable String type) {}
}
