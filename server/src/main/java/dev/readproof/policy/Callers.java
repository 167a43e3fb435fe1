package dev.readproof.policy;

import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Which login each caller over HTTP gets, and where an OAuth token says who they are.
 *
 * @param rules in the file's order. With none, every caller gets the main login.
 */
public record Callers(List<Rule> rules, String groupsClaim, @Nullable String tenantClaim) {
  /**
   * One login, and those who use it.
   *
   * @param urlVariable the variable that holds its connection string, or null for the main login
   */
  public record Rule(
      Set<String> subjects, Set<String> groups, String role, @Nullable String urlVariable) {}

  /** The first rule that names this caller or one of their groups. */
  public @Nullable Rule ruleFor(String subject, Collection<String> groups) {
    for (Rule rule : rules) {
      if (rule.subjects().contains(subject) || !Collections.disjoint(rule.groups(), groups)) {
        return rule;
      }
    }
    return null;
  }
}
