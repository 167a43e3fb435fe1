package dev.readproof.tools.explain;

import dev.readproof.tools.explain.ScannedTables.Source;
import java.util.ArrayList;
import java.util.List;

/** What a plan without numbers shows. Whether it matters depends on sizes that are not given. */
final class ShapeFindings {
  private ShapeFindings() {}

  static List<PlanFinding> of(Plan plan, ScannedTables tables) {
    List<PlanFinding> findings = new ArrayList<>();
    for (PlanNode node : plan.nodes()) {
      Source source = tables.readBy(node);
      if (source != null && node.type().equals("Seq Scan")) {
        findings.add(
            new PlanFinding(
                "unindexed-filter",
                ("No index fits the filter on " + source.table().name() + ".")
                    + " One would help if the table is large and the filter keeps few rows.",
                IndexAdvice.forLeakproofFilter(node, source.table()).fix()));
      }
      PlanNode sort = node.type().equals("Limit") ? InputFindings.sortUnder(node) : null;
      TableInput input = sort == null ? null : TableInput.of(sort.input("Outer"), tables);
      if (sort != null && input != null) {
        findings.add(
            new PlanFinding(
                "sort-for-limit",
                ("Rows of " + input.table().name() + " are sorted to return the first few.")
                    + " If they are many, an index in that order would help.",
                IndexAdvice.forOrder(input, sort.list("Sort Key")).fix()));
      }
    }
    findings.removeIf(finding -> finding.fix() == null);
    return findings;
  }
}
