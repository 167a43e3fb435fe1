package dev.readproof.tools.explain;

import dev.readproof.json.Json;
import dev.readproof.postgres.Limits;
import dev.readproof.tools.Reply;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The reply of {@code explain_select}, within the byte limit. Findings come before plan lines. */
final class PlanReply {
  private static final int MAX_FINDINGS = 10;

  /** Enough for the two notes on what was cut. */
  private static final int ROOM_FOR_NOTES = 200;

  private PlanReply() {}

  static Reply of(Plan plan, List<PlanFinding> found, List<String> rowSecured, Limits limits) {
    List<String> lines = new ArrayList<>();
    List<PlanFinding> findings = new ArrayList<>();
    List<String> notes = new ArrayList<>();
    if (!rowSecured.isEmpty()) {
      notes.add(
          "The plan includes the filters of row-level security on "
              + PlanText.shortened(String.join(", ", rowSecured))
              + ".");
    }
    Map<String, Object> reply =
        Json.object(
            "plan",
            lines,
            "findings",
            findings,
            "planning_ms",
            plan.summary().get("Planning Time"),
            "execution_ms",
            plan.summary().get("Execution Time"),
            "truncated",
            false,
            "notes",
            notes);
    int room = limits.maxBytes() - Json.writeUtf8(reply).length - ROOM_FOR_NOTES;
    List<PlanFinding> allFindings = found.stream().distinct().toList();
    List<String> allLines = PlanText.of(plan);
    room -= fill(findings, allFindings.stream().limit(MAX_FINDINGS).toList(), room * 2 / 3);
    fill(lines, allLines, room);
    if (findings.size() < allFindings.size()) {
      notes.add("Findings left out: " + (allFindings.size() - findings.size()) + ".");
      reply.put("truncated", true);
    }
    if (lines.size() < allLines.size()) {
      notes.add(
          ("The byte limit cut the plan after " + lines.size() + " of " + allLines.size())
              + " lines. Explain a part of the query to see more.");
      reply.put("truncated", true);
    }
    if (notes.isEmpty()) {
      reply.remove("notes");
    }
    return Reply.of(reply);
  }

  /** Takes items from the front while they fit, and returns the bytes that they need. */
  private static <T> int fill(List<T> taken, List<T> all, int room) {
    int used = 0;
    for (T item : all) {
      int size = Json.writeUtf8(item).length + 1;
      if (used + size > room) {
        break;
      }
      used += size;
      taken.add(item);
    }
    return used;
  }
}
