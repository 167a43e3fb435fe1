package dev.readproof.tools.explain;

import static dev.readproof.tools.explain.PlanFinding.count;
import static dev.readproof.tools.explain.ScanFindings.MANY_ROWS;
import static dev.readproof.tools.explain.ScanFindings.SMALL_SHARE;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Sorts and joins that take in a whole table for a few of its rows, for want of an index. */
final class InputFindings {
  /** Each row of a join's other side costs a descent of the index, so they must be fewer still. */
  private static final double FEW_LOOKUPS = 0.01;

  private final ScannedTables tables;
  private final List<PlanFinding> findings = new ArrayList<>();

  private InputFindings(ScannedTables tables) {
    this.tables = tables;
  }

  static List<PlanFinding> of(Plan plan, ScannedTables tables) {
    InputFindings all = new InputFindings(tables);
    for (PlanNode node : plan.nodes()) {
      if (node.type().equals("Limit")) {
        all.limit(node);
      } else if (node.type().equals("Hash Join")) {
        // The side whose unmatched rows a join keeps must be read whole.
        String kind = node.text("Join Type");
        if (kind.matches("Inner|Semi|Right.*")) {
          all.join(node, node.input("Outer"), node.input("Inner"));
        }
        if (kind.matches("Inner|Semi|Left|Anti")) {
          all.join(node, node.input("Inner"), node.input("Outer"));
        }
      }
    }
    return all.findings;
  }

  /** The sort whose first rows a Limit takes, if there is one. */
  static @Nullable PlanNode sortUnder(PlanNode limit) {
    PlanNode sort = limit.input("Outer");
    if (sort != null && sort.type().equals("Gather Merge")) {
      sort = sort.input("Outer");
    }
    return sort != null && sort.type().equals("Sort") ? sort : null;
  }

  private void limit(PlanNode limit) {
    PlanNode sort = sortUnder(limit);
    if (sort == null) {
      return;
    }
    TableInput input = TableInput.of(sort.input("Outer"), tables);
    if (input != null && isMostlyUnused(input, limit.rows())) {
      add(
          "sort-for-limit",
          (count(input.rows()) + " rows of " + input.table().name() + " are sorted to return ")
              + (count(limit.rows()) + ". An index in that order would read only those."),
          IndexAdvice.forOrder(input, sort.list("Sort Key")));
    }
  }

  private void join(PlanNode join, @Nullable PlanNode large, @Nullable PlanNode small) {
    TableInput input = TableInput.of(large, tables);
    if (input != null
        && small != null
        && isMostlyUnused(input, join.rows())
        && small.rows() <= input.rows() * FEW_LOOKUPS) {
      add(
          "unindexed-join",
          (count(input.rows()) + " rows of " + input.table().name() + " are read for a join that")
              + (" gives " + count(join.rows()) + ". An index on its key would read only those."),
          IndexAdvice.forJoin(input, join.text("Hash Cond")));
    }
  }

  private static boolean isMostlyUnused(TableInput input, double used) {
    return input.rows() >= MANY_ROWS && used <= input.rows() * SMALL_SHARE;
  }

  private void add(String rule, String message, IndexAdvice advice) {
    if (advice.fix() != null) {
      findings.add(new PlanFinding(rule, message, advice.fix()));
    }
  }
}
