package dev.readproof.privileges;

import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One right of the login that a rule objects to.
 *
 * @param kind what the object is, such as "table" or "role"
 * @param object its name as SQL spells it, and as a waiver must
 * @param chain how the login comes by the right, one link a sentence
 * @param fix statements for an administrator; none where the only way out is another login
 * @param fixAffectsEveryone whether the fix takes the right from PUBLIC
 * @param stillHeld an SQL condition that is true if the fix only warned, where it can
 * @param extent what is held or shown, so that an acceptance does not stretch to more
 */
public record Finding(
    Rule rule,
    String kind,
    String object,
    String message,
    List<String> chain,
    List<String> fix,
    boolean fixAffectsEveryone,
    @Nullable String stillHeld,
    String extent,
    @Nullable Waiver waiver) {

  public static final Comparator<Finding> GRAVEST_FIRST =
      Comparator.comparing(Finding::rule)
          .thenComparing(Finding::object)
          .thenComparing(Finding::message);

  /** One that is about no single grant, and so has no chain and no fix. */
  public static Finding about(
      Rule rule, String kind, String object, String message, String extent) {
    return new Finding(
        rule, kind, object, message, List.of(), List.of(), false, null, extent, null);
  }

  /** Whether this finding fails the audit. */
  public boolean blocking() {
    return rule.severity() != Severity.NOTE && waiver == null;
  }

  Finding withRemark(String sentences) {
    return with(message + " " + sentences, waiver);
  }

  Finding waivedBy(Waiver waiver) {
    return with(message, waiver);
  }

  private Finding with(String message, @Nullable Waiver waiver) {
    return new Finding(
        rule, kind, object, message, chain, fix, fixAffectsEveryone, stillHeld, extent, waiver);
  }
}
