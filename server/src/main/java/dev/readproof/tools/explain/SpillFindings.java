package dev.readproof.tools.explain;

import static dev.readproof.tools.explain.PlanFinding.count;

import java.util.ArrayList;
import java.util.List;

/** Steps that outgrew {@code work_mem}. Only a plan that was run shows them. */
final class SpillFindings {
  private SpillFindings() {}

  static List<PlanFinding> of(Plan plan) {
    List<PlanFinding> findings = new ArrayList<>();
    for (PlanNode node : plan.nodes()) {
      String spill = spill(node);
      if (!spill.isEmpty()) {
        findings.add(
            new PlanFinding(
                "spill",
                (node.title() + " outgrew work_mem and " + spill)
                    + ". Give it fewer or narrower rows, or raise work_mem.",
                null));
      }
    }
    return findings;
  }

  private static String spill(PlanNode node) {
    double kilobytes =
        onDisk(node) + node.parts("Workers").stream().mapToDouble(SpillFindings::onDisk).sum();
    if (kilobytes > 0) {
      return "wrote " + count(kilobytes) + " kB to disk";
    }
    if (node.number("Hash Batches") > 1) {
      return "went to disk in " + count(node.number("Hash Batches")) + " batches";
    }
    if (node.number("Lossy Heap Blocks") > 0) {
      return "had to recheck all rows of " + count(node.number("Lossy Heap Blocks")) + " pages";
    }
    return "";
  }

  private static double onDisk(PlanNode process) {
    return process.number("Disk Usage")
        + (process.text("Sort Space Type").equals("Disk") ? process.number("Sort Space Used") : 0)
        + (process.text("Storage").equals("Disk") ? process.number("Maximum Storage") : 0);
  }
}
