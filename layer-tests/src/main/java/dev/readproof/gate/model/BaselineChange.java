package dev.readproof.gate.model;

import dev.readproof.json.Json;
import dev.readproof.privileges.access.Access;
import dev.readproof.privileges.access.AccessChange;
import dev.readproof.privileges.access.Baseline;
import dev.readproof.privileges.access.Difference;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How a run differs from an earlier report. It informs, and has no part in the verdict.
 *
 * @param differences in access, the gravest first; null if this run read no inventory
 * @param earlier the rule and the message of each problem and note that the earlier report holds
 */
public record BaselineChange(
    String file, @Nullable List<Difference> differences, Set<List<String>> earlier) {

  static BaselineChange between(Baseline baseline, @Nullable Access now) {
    Set<List<String>> earlier = new HashSet<>();
    for (String member : List.of("problems", "notes")) {
      if (baseline.members().get(member) instanceof List<?> findings) {
        for (Object each : findings) {
          if (each instanceof Map<?, ?> finding) {
            earlier.add(
                List.of(
                    member,
                    String.valueOf(finding.get("rule")),
                    String.valueOf(finding.get("message"))));
          }
        }
      }
    }
    return new BaselineChange(
        baseline.file().toString(),
        now == null ? null : AccessChange.between(baseline, now),
        earlier);
  }

  public boolean sawBefore(GateFinding finding) {
    String member = finding.verdict() == Verdict.PASSED ? "notes" : "problems";
    return earlier.contains(List.of(member, finding.rule(), finding.message()));
  }

  public boolean mayAllowMore() {
    return differences == null
        || differences.stream().anyMatch(each -> each.direction() != Difference.Direction.LESS);
  }

  /** Never empty, so that silence cannot be taken for "no change". */
  public List<String> sentences() {
    if (differences == null) {
      return List.of(
          "Access could not be compared, because this run did not get as far as reading it.");
    }
    return differences.isEmpty()
        ? List.of("Access has not changed.")
        : differences.stream().map(Difference::sentence).toList();
  }

  /** As the reports for programs hold it. */
  public Map<String, Object> json() {
    return Json.object(
        "file",
        file,
        "differences",
        differences == null ? null : differences.stream().map(Difference::json).toList());
  }
}
