package dev.readproof.privileges.report;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.readproof.privileges.AuditReport;
import dev.readproof.privileges.Finding;
import dev.readproof.privileges.Rule;
import dev.readproof.privileges.Severity;
import dev.readproof.privileges.Waiver;
import dev.readproof.privileges.access.Difference;
import dev.readproof.privileges.access.Difference.Direction;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** What the reports for people have in common. */
final class Wording {
  static final String AFFECTS_EVERYONE = "-- Affects every login:";

  private Wording() {}

  static Map<Rule, List<Finding>> byRule(AuditReport report) {
    return report.findings().stream().collect(groupingBy(Finding::rule, TreeMap::new, toList()));
  }

  static String subject(AuditReport report) {
    return "Audit of %s in the database %s (PostgreSQL %s)"
        .formatted(report.login(), report.database(), report.postgresVersion());
  }

  static String provenance(AuditRun run) {
    return "Run at %s against %s, by Readproof %s."
        .formatted(run.time(), run.server(), run.build());
  }

  /** What differs from the baseline, a sentence each; nothing without a baseline. */
  static List<String> changes(AuditRun run) {
    List<Difference> changes = run.changes();
    if (changes == null) {
      return List.of();
    }
    return changes.isEmpty()
        ? List.of("Its access is the same as in the baseline.")
        : changes.stream().map(Difference::sentence).toList();
  }

  static String verdict(AuditRun run) {
    AuditReport report = run.report();
    List<String> counts = new ArrayList<>();
    for (Severity severity : Severity.values()) {
      long count = report.count(severity);
      counts.add(count + " " + severity.id() + (count == 1 ? "" : "s"));
    }
    long waived = report.findings().stream().filter(finding -> finding.waiver() != null).count();
    if (waived > 0) {
      counts.add(waived + " waived");
    }
    String server =
        report.served()
            ? "The server accepts this login."
            : report.findings().stream().filter(report::stopsTheServer).anyMatch(Finding::blocking)
                ? "The server refuses this login."
                : "The server takes no waivers, and refuses this login.";
    String baseline =
        run.differs(Direction.MORE)
            ? " It can do more than in the baseline."
            : run.differs(Direction.UNKNOWN)
                ? " It could not be fully compared with the baseline."
                : "";
    String word = List.of("PASSED", "FAILED", "INCONCLUSIVE").get(run.exitCode());
    return word + ": " + String.join(", ", counts) + "." + baseline + " " + server;
  }

  /** The fix, as lines that can be run as they are. */
  static List<String> fix(Finding finding) {
    List<String> lines = new ArrayList<>(finding.fix());
    if (finding.fixAffectsEveryone()) {
      lines.add(0, AFFECTS_EVERYONE);
    }
    return lines;
  }

  static List<String> idleWaivers(AuditReport report) {
    List<String> lines = new ArrayList<>();
    report.expiredWaivers().forEach(w -> lines.add(name(w) + " expired on " + w.expires() + "."));
    report.unusedWaivers().forEach(w -> lines.add(name(w) + " matches no finding."));
    return lines;
  }

  private static String name(Waiver waiver) {
    return "The waiver of " + waiver.rule().id() + " for " + waiver.object();
  }
}
