package dev.readproof.catalog;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All about one column.
 *
 * @param expression its default, or what computes it if it is {@code generated}
 * @param identity "always" or "by default"
 * @param generated "stored" or "virtual"
 * @param checksWithheld whether a scope hides a rule on its values
 */
public record Column(
    String name,
    String sqlName,
    String type,
    boolean notNull,
    @Nullable String expression,
    @Nullable String identity,
    @Nullable String generated,
    @Nullable String collation,
    @Nullable String comment,
    boolean readable,
    List<TypeStep> typeSteps,
    List<Table.Grant> grants,
    @Nullable Boolean checksWithheld) {

  /** The domains that its whole value belongs to, outermost first. */
  public List<TypeStep> domains() {
    return typeSteps.isEmpty()
        ? typeSteps
        : typeSteps.stream().takeWhile(step -> step.base() != null).toList();
  }

  /** Its type under all domains. */
  public String baseType() {
    List<TypeStep> domains = domains();
    String base = domains.isEmpty() ? null : domains.get(domains.size() - 1).base();
    return base == null ? type : base;
  }
}
