package dev.readproof.privileges;

import dev.readproof.privileges.PrivilegeFacts.Step;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The ways from a login to the roles whose rights it can use. */
final class Memberships {
  /** A role, as one that the login can become or as one that it only inherits from. */
  private record Standing(String role, boolean assumed) {}

  private final Map<Standing, List<Step>> stepsFrom = new HashMap<>();
  private final Map<Step, Map<Standing, List<Step>>> chainsByFirstStep = new LinkedHashMap<>();

  Memberships(String login, List<Step> steps) {
    for (Step step : steps) {
      stepsFrom
          .computeIfAbsent(
              new Standing(step.member(), step.memberAssumed()), standing -> new ArrayList<>())
          .add(step);
    }
    for (Step first : stepsFrom.getOrDefault(new Standing(login, true), List.of())) {
      chainsByFirstStep.put(first, shortestChains(first));
    }
  }

  /**
   * One shortest chain to {@code role} for each of the login's own memberships that leads there.
   *
   * @param assumed whether the login must be able to become the role
   */
  List<List<Step>> chainsTo(String role, boolean assumed) {
    List<List<Step>> chains = new ArrayList<>();
    for (Map<Standing, List<Step>> reached : chainsByFirstStep.values()) {
      List<Step> chain = reached.get(new Standing(role, true));
      if (chain == null && !assumed) {
        chain = reached.get(new Standing(role, false));
      }
      if (chain != null) {
        chains.add(chain);
      }
    }
    return chains;
  }

  private Map<Standing, List<Step>> shortestChains(Step first) {
    Map<Standing, List<Step>> chains = new HashMap<>();
    Deque<List<Step>> open = new ArrayDeque<>(List.of(List.of(first)));
    while (!open.isEmpty()) {
      List<Step> chain = open.remove();
      Step last = chain.get(chain.size() - 1);
      Standing end = new Standing(last.role(), last.assumed());
      if (chains.putIfAbsent(end, chain) == null) {
        for (Step next : stepsFrom.getOrDefault(end, List.of())) {
          List<Step> longer = new ArrayList<>(chain);
          longer.add(next);
          open.add(longer);
        }
      }
    }
    return chains;
  }

  static String describe(Step step) {
    String link =
        step.sets() && step.inherits()
            ? " is a member of "
            : step.sets()
                ? " can SET ROLE to "
                : step.assumed() ? " can grant itself " : " inherits from ";
    return step.member() + link + step.role();
  }
}
