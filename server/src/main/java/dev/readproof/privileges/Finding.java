package dev.readproof.privileges;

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
 */
public record Finding(
    Rule rule,
    String kind,
    String object,
    String message,
    List<String> chain,
    List<String> fix,
    boolean fixAffectsEveryone,
    @Nullable Waiver waiver) {

  /** Whether this finding fails the audit. */
  public boolean blocking() {
    return rule.severity() != Severity.NOTE && waiver == null;
  }

  Finding withRemark(String sentences) {
    return new Finding(
        rule, kind, object, message + " " + sentences, chain, fix, fixAffectsEveryone, waiver);
  }

  Finding waivedBy(Waiver waiver) {
    return new Finding(rule, kind, object, message, chain, fix, fixAffectsEveryone, waiver);
  }
}
