package dev.readproof.catalog;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One step from a column's type, through domains and arrays, down to a plain type or an enum.
 *
 * @param base for a domain, the type under it
 * @param labels for an enum, its labels in order
 */
public record TypeStep(
    @Nullable String base,
    boolean array,
    boolean notNull,
    @Nullable String defaultValue,
    @Nullable List<String> labels,
    List<Check> checks) {

  /** A domain's check, as {@code CHECK (...)}. */
  public record Check(String definition, @Nullable String comment) {}

  /** The labels of the enum at the end of {@code steps}; empty if there is none. */
  public static List<String> labelsOf(List<TypeStep> steps) {
    List<String> labels = steps.isEmpty() ? null : steps.get(steps.size() - 1).labels;
    return labels == null ? List.of() : labels;
  }
}
