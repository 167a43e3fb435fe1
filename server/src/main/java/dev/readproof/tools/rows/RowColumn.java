package dev.readproof.tools.rows;

import dev.readproof.sql.SqlText;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A column of a {@link RowTable}, with what its type allows. */
public record RowColumn(String name, boolean readable, Comparison comparison, Ordering ordering) {
  /** How to tell that the column holds a given value. */
  public enum Comparison {
    /** By the type's own {@code =}. */
    VALUE,
    /** As {@code jsonb}, since {@code json} has no {@code =}. */
    JSON,
    /** By its text, where {@code =} is missing or means something else, as for boxes. */
    TEXT
  }

  /** What sorting by the column settles. */
  public enum Ordering {
    /** Values that tie look the same. */
    EXACT,
    /** Values that tie may look different, as 1.0 and 1.00 do. */
    LOOSE,
    /** The type has no order, or a costly one. */
    NONE
  }

  public String sql() {
    return SqlText.identifier(name);
  }

  /** The condition that the column holds {@code value}, which is added to {@code params}. */
  public String holds(@Nullable String value, List<@Nullable String> params) {
    if (value == null) {
      // IS NULL would also hold for a composite value whose fields are all NULL.
      return sql() + (comparison == Comparison.TEXT ? "::pg_catalog.text" : "") + " IS NULL";
    }
    params.add(value);
    String cast =
        switch (comparison) {
          case VALUE -> "";
          case JSON -> "::pg_catalog.jsonb";
          case TEXT -> "::pg_catalog.text";
        };
    return sql() + cast + " = $" + params.size();
  }
}
