package dev.readproof.tools.explain;

import static dev.readproof.tools.explain.PlanFinding.count;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Work that is done again for each row of something else, and so grows with the square. */
final class RepeatFindings {
  private static final int MANY_PAIRS = 100_000;
  private static final int MANY_LOOPS = 100;

  private RepeatFindings() {}

  static List<PlanFinding> of(Plan plan) {
    List<PlanFinding> findings = new ArrayList<>();
    for (PlanNode node : plan.nodes()) {
      PlanNode outer = node.input("Outer");
      PlanNode inner = node.input("Inner");
      if (node.type().equals("Nested Loop") && outer != null && inner != null) {
        nestedLoop(node, outer, inner, findings);
      }
      for (PlanNode child : node.children()) {
        if (child.role().equals("SubPlan")) {
          subquery(node, child, findings);
        }
      }
    }
    return findings;
  }

  private static void nestedLoop(
      PlanNode join, PlanNode outer, PlanNode inner, List<PlanFinding> findings) {
    boolean analyzed = join.has("Actual Loops");
    double pairs =
        analyzed ? inner.total("Actual Rows") : outer.estimatedRows() * inner.number("Plan Rows");
    double kept = join.rows();
    String rows = analyzed ? "Actual Rows" : "Plan Rows";
    if (join.has("Join Filter")) {
      if (pairs >= MANY_PAIRS && kept <= pairs / 10) {
        findings.add(
            new PlanFinding(
                "wasteful-join",
                (join.title() + (analyzed ? " compared " : " would compare about ") + count(pairs))
                    + (" pairs of rows to keep " + count(kept) + ", by ")
                    + PlanText.shortened(join.text("Join Filter"))
                    + ". A plain equality, or an index on the inner side, avoids that.",
                null));
      }
    } else if (pairs >= ScanFindings.MANY_ROWS
        && outer.number(rows) > 1
        && inner.number(rows) > 1
        && !dependsOn(inner, outer)
        // a.x = b.x AND a.x = 1 is planned as a.x = 1 on one side and b.x = 1 on the other.
        && !(hasEquality(outer) && hasEquality(inner))
        && !isNarrowedLater(join)) {
      findings.add(
          new PlanFinding(
              "cross-join",
              ("No condition joins " + aliases(outer) + " to " + aliases(inner))
                  + (", which gives " + count(pairs) + " rows. Is a join condition missing?"),
              null));
    }
  }

  private static boolean hasEquality(PlanNode side) {
    return side.subtree().stream()
        .anyMatch(step -> (step.text("Filter") + step.text("Index Cond")).contains(" = "));
  }

  /** The planner may pair two small tables on purpose, to join both to a third at once. */
  private static boolean isNarrowedLater(PlanNode join) {
    for (PlanNode above = join.parent(); above != null; above = above.parent()) {
      if (above.has("Join Type") && above.rows() < join.rows()) {
        return true;
      }
    }
    return false;
  }

  private static boolean dependsOn(PlanNode inner, PlanNode outer) {
    List<PlanNode> steps = inner.subtree();
    return outer.subtree().stream()
            .filter(scan -> scan.has("Alias"))
            .anyMatch(scan -> steps.stream().anyMatch(step -> step.mentions(scan.text("Alias"))))
        // The columns of a partitioned table go by an alias that no step of the plan declares.
        || (outer.subtree().stream().anyMatch(step -> step.role().equals("Member"))
            && !inner.type().equals("Materialize"));
  }

  private static String aliases(PlanNode side) {
    return String.join(
        ", ",
        side.subtree().stream()
            .filter(node -> node.has("Alias"))
            .map(node -> node.text("Alias"))
            .limit(4)
            .toList());
  }

  private static void subquery(PlanNode user, PlanNode subquery, List<PlanFinding> findings) {
    String name = subquery.text("Subplan Name");
    boolean analyzed = subquery.has("Actual Loops");
    double loops = analyzed ? subquery.number("Actual Loops") : user.estimatedRows();
    boolean hashed =
        Pattern.compile("(hashed|alternatives:) " + Pattern.quote(name) + "\\b")
            .matcher(user.text("Filter") + user.text("Join Filter") + user.text("Output"))
            .find();
    if (hashed || loops < MANY_LOOPS) {
      return;
    }
    subquery.subtree().stream()
        .filter(node -> node.type().equals("Seq Scan") && node.number("Total Cost") >= 10)
        .findFirst()
        .ifPresent(
            scan ->
                findings.add(
                    new PlanFinding(
                        "repeated-subquery",
                        (name + (analyzed ? " ran " : " would run up to ") + count(loops))
                            + (" times, each over the rows of " + scan.text("Relation Name"))
                            + ". Write it as a join, or NOT IN as NOT EXISTS, or index its filter.",
                        null)));
  }
}
