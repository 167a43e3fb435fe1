package dev.readproof.tools.hints;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a query reads from, and the names that it gives to its output columns. */
public record QueryOutline(List<Source> sources, List<String> labels) {
  /** A table after FROM or JOIN. One without an alias goes by its own name. */
  public record Source(@Nullable String schema, String name, String alias, String writtenAlias) {}
}
