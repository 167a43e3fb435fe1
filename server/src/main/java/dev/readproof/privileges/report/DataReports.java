package dev.readproof.privileges.report;

import static dev.readproof.json.Json.object;

import dev.readproof.json.Json;
import dev.readproof.json.Sarif;
import dev.readproof.privileges.AuditReport;
import dev.readproof.privileges.Finding;
import dev.readproof.privileges.Rule;
import dev.readproof.privileges.Waiver;
import dev.readproof.privileges.access.Difference;
import dev.readproof.privileges.access.Difference.Direction;
import java.util.List;
import java.util.Objects;

/** The audit for programs. */
final class DataReports {
  private static final int JSON_VERSION = 1;

  private DataReports() {}

  static String json(AuditRun run) {
    AuditReport report = run.report();
    List<Difference> changes = run.changes();
    return Json.writePretty(
        object(
            "version",
            JSON_VERSION,
            "login",
            report.login(),
            "database",
            report.database(),
            "postgres",
            report.postgresVersion(),
            "time",
            run.time().toString(),
            "server",
            run.server(),
            "build",
            run.build(),
            "passed",
            run.exitCode() == 0,
            "served",
            report.served(),
            "findings",
            report.findings().stream().map(DataReports::json).toList(),
            "expiredWaivers",
            report.expiredWaivers().stream().map(DataReports::json).toList(),
            "unusedWaivers",
            report.unusedWaivers().stream().map(DataReports::json).toList(),
            "changes",
            changes == null ? null : changes.stream().map(Difference::json).toList(),
            "access",
            run.access()));
  }

  private static Object json(Finding finding) {
    return object(
        "rule", finding.rule().id(),
        "severity", finding.rule().severity().id(),
        "kind", finding.kind(),
        "object", finding.object(),
        "message", finding.message(),
        "chain", finding.chain(),
        "fix", String.join("\n", finding.fix()),
        "fixAffectsEveryone", finding.fixAffectsEveryone(),
        "waiver", finding.waiver() == null ? null : json(finding.waiver()));
  }

  private static Object json(Waiver waiver) {
    return object(
        "rule",
        waiver.rule().id(),
        "object",
        waiver.object(),
        "reason",
        waiver.reason(),
        "expires",
        Objects.toString(waiver.expires(), null),
        "definition",
        waiver.definition(),
        "owner",
        waiver.owner());
  }

  /** A result needs a file and a grant has none, so the database's name stands in for one. */
  static String sarif(AuditRun run) {
    AuditReport report = run.report();
    Sarif sarif =
        new Sarif()
            .properties(
                object(
                    "time", run.time().toString(), "server", run.server(), "build", run.build()));
    for (Difference change : Objects.requireNonNullElse(run.changes(), List.<Difference>of())) {
      sarif
          .rule(
              "access-changed",
              "The login's access differs from the baseline's",
              "Revoke what is new, or test it with `readproof verify` for a new baseline.")
          .result(
              "access-changed",
              change.direction() == Direction.LESS ? Sarif.Level.NOTE : Sarif.Level.WARNING,
              change.sentence(),
              "database/" + report.database(),
              1,
              null);
    }
    for (Finding finding : report.findings()) {
      Rule rule = finding.rule();
      StringBuilder message = new StringBuilder(finding.message());
      if (finding.chain().size() > 1) {
        message.append("\nChain: ").append(String.join("; ", finding.chain()));
      }
      if (finding.waiver() != null) {
        message.append('\n').append(finding.waiver().sentence());
      }
      Wording.fix(finding).forEach(line -> message.append('\n').append(line));
      Sarif.Level level =
          finding.blocking() ? Sarif.Level.valueOf(rule.severity().name()) : Sarif.Level.NOTE;
      sarif
          .rule(rule.id(), rule.title(), rule.advice())
          .result(
              rule.id(),
              level,
              message.toString(),
              "database/" + report.database(),
              1,
              finding.object());
    }
    return sarif.write(run.exitCode() != 2);
  }
}
