package dev.readproof.tools.schema;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * Finds the best few ways to join two tables. Shorter is better, but going up to a parent and down
 * again to another of its children costs extra: that pairs rows which merely share the parent, such
 * as every film and every customer of one store. Of two that cost the same, the one with fewer keys
 * that may be NULL comes first, as it loses fewer rows.
 */
final class JoinPaths {
  private static final int MAX_PATHS = 3;
  private static final int JOIN_COST = 2;
  private static final int SHARED_PARENT_COST = 5;

  /** Less than a join, so that a direct guess comes before any detour. */
  private static final int GUESS_COST = 1;

  /** How often the search may go on from one table, which bounds it on any schema. */
  private static final int MAX_VISITS = 12;

  /** One join; {@code up} is from the referring table to the one referred to. */
  record Step(JoinLink link, boolean up) {
    String from() {
      return up ? link.table() : link.target();
    }

    String to() {
      return up ? link.target() : link.table();
    }

    boolean fansOut() {
      return link.period() || (!up && !link.unique());
    }

    boolean sharesParentWith(@Nullable Step before) {
      return before != null && before.up && !before.link.unique() && !up && fansOut();
    }
  }

  private record Path(
      @Nullable Path before, Step last, int cost, int estimate, int nullable, int order) {
    boolean passes(String table) {
      for (Path path = this; path != null; path = path.before) {
        if (path.last.from().equals(table) || path.last.to().equals(table)) {
          return true;
        }
      }
      return false;
    }

    List<Step> steps() {
      ArrayDeque<Step> steps = new ArrayDeque<>();
      for (Path path = this; path != null; path = path.before) {
        steps.addFirst(path.last);
      }
      return List.copyOf(steps);
    }
  }

  private final Map<String, List<Step>> stepsFrom = new HashMap<>();
  private final Map<String, Integer> joinsToGoal = new HashMap<>();
  private final Queue<Path> open =
      new PriorityQueue<>(
          Comparator.comparingInt(Path::estimate)
              .thenComparingInt(Path::nullable)
              .thenComparingInt(path -> -path.cost)
              .thenComparingInt(Path::order));
  private int offered;

  private JoinPaths(List<JoinLink> links, String goal) {
    for (JoinLink link : links) {
      for (Step step : List.of(new Step(link, true), new Step(link, false))) {
        stepsFrom.computeIfAbsent(step.from(), table -> new ArrayList<>()).add(step);
      }
    }
    joinsToGoal.put(goal, 0);
    Queue<String> reached = new ArrayDeque<>(List.of(goal));
    while (!reached.isEmpty()) {
      String table = reached.remove();
      for (Step step : stepsFrom.getOrDefault(table, List.of())) {
        if (joinsToGoal.putIfAbsent(step.to(), joinsToGoal.getOrDefault(table, 0) + 1) == null) {
          reached.add(step.to());
        }
      }
    }
  }

  /**
   * Every direct join, and then the best detours if those are few. From a table to itself, those
   * are its keys to itself.
   */
  static List<List<Step>> between(String start, String goal, List<JoinLink> links) {
    JoinPaths search = new JoinPaths(links, goal);
    List<List<Step>> found = new ArrayList<>();
    Map<String, Integer> visits = new HashMap<>(Map.of(start, 1));
    for (Step step : search.stepsFrom.getOrDefault(start, List.of())) {
      if (start.equals(goal) == step.to().equals(start)) {
        search.offer(null, step);
      }
    }
    long direct = search.open.stream().filter(path -> path.last.to().equals(goal)).count();
    while (!search.open.isEmpty() && found.size() < Math.max(MAX_PATHS, direct)) {
      Path path = search.open.remove();
      String table = path.last.to();
      if (table.equals(goal)) {
        found.add(path.steps());
      } else if (visits.merge(table, 1, Integer::sum) <= MAX_VISITS) {
        for (Step step : search.stepsFrom.getOrDefault(table, List.of())) {
          // Only a visited table can be on the path, which keeps a long chain linear.
          if (!visits.containsKey(step.to()) || !path.passes(step.to())) {
            search.offer(path, step);
          }
        }
      }
    }
    return found;
  }

  private void offer(@Nullable Path before, Step step) {
    Integer joinsLeft = joinsToGoal.get(step.to());
    if (joinsLeft != null) {
      int cost =
          (before == null ? 0 : before.cost)
              + JOIN_COST
              + (step.sharesParentWith(before == null ? null : before.last)
                  ? SHARED_PARENT_COST
                  : 0)
              + (step.link.guess() ? GUESS_COST : 0);
      int nullable = (before == null ? 0 : before.nullable) + (step.link.notNull() ? 0 : 1);
      open.add(new Path(before, step, cost, cost + JOIN_COST * joinsLeft, nullable, offered++));
    }
  }
}
