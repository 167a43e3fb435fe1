package dev.readproof.tools.explain;

import dev.readproof.json.Json;
import dev.readproof.postgres.Limits;
import dev.readproof.text.Utf8;
import dev.readproof.tools.ByteBudget;
import dev.readproof.tools.Reply;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The reply of {@code explain_select}, within the byte limit. Findings come before plan lines. */
record PlanReply(
    Plan plan, List<PlanFinding> findings, List<String> lines, @Nullable String whyNoNumbers) {
  private static final int MAX_FINDINGS = 10;

  static Reply of(
      Plan plan, List<PlanFinding> found, @Nullable String whyNoNumbers, Limits limits) {
    return new PlanReply(plan, found.stream().distinct().toList(), PlanText.of(plan), whyNoNumbers)
        .within(limits.maxBytes());
  }

  private Reply within(int maxBytes) {
    // Findings leave a third of the reply to the plan.
    int findingsShown =
        new ByteBudget(maxBytes * 2 / 3)
            .partsThatFit(
                Math.min(findings.size(), MAX_FINDINGS), count -> Utf8.length(write(count, 0)));
    int linesShown =
        new ByteBudget(maxBytes)
            .partsThatFit(lines.size(), count -> Utf8.length(write(findingsShown, count)));
    return new Reply(write(findingsShown, linesShown), 0);
  }

  private String write(int findingsShown, int linesShown) {
    List<String> notes = new ArrayList<>();
    if (whyNoNumbers != null) {
      notes.add(whyNoNumbers);
    }
    if (findingsShown < findings.size()) {
      notes.add("Findings left out: " + (findings.size() - findingsShown) + ".");
    }
    if (linesShown < lines.size()) {
      notes.add(
          ("The byte limit cut the plan after " + linesShown + " of " + lines.size())
              + " lines. Explain a part of the query to see more.");
    }
    return Json.write(
        Json.object(
            "plan", lines.subList(0, linesShown),
            "findings", findings.subList(0, findingsShown),
            "planning_ms", plan.summary().get("Planning Time"),
            "execution_ms", plan.summary().get("Execution Time"),
            "truncated", findingsShown < findings.size() || linesShown < lines.size(),
            "notes", notes.isEmpty() ? null : notes));
  }
}
