package dev.readproof.policy;

import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Which login each caller over HTTP gets, and where an OAuth token says who they are.
 *
 * @param rules in the file's order. With none, every caller gets the main login.
 * @param urlVariables for each role but the main one, the variable that holds its URL
 */
public record Callers(
    List<Rule> rules,
    Map<String, String> urlVariables,
    String groupsClaim,
    @Nullable String tenantClaim) {
  /** For a server without a policy, and a policy that says nothing of callers. */
  public static final Callers ANYONE = new Callers(List.of(), Map.of(), "groups", null);

  /** One login, and those who use it. */
  public record Rule(Set<String> subjects, Set<String> groups, String role) {}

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
