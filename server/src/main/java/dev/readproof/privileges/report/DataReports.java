package dev.readproof.privileges.report;

import static dev.readproof.json.Json.object;

import dev.readproof.json.Json;
import dev.readproof.json.Sarif;
import dev.readproof.privileges.AuditReport;
import dev.readproof.privileges.Finding;
import dev.readproof.privileges.Rule;
import dev.readproof.privileges.Waiver;
import java.util.Objects;

/** The audit for programs. */
final class DataReports {
  private static final int JSON_VERSION = 1;

  private DataReports() {}

  static String json(AuditReport report) {
    return Json.writePretty(
        object(
            "version", JSON_VERSION,
            "login", report.login(),
            "database", report.database(),
            "postgres", report.postgresVersion(),
            "passed", report.passed(),
            "served", report.served(),
            "findings", report.findings().stream().map(DataReports::json).toList(),
            "expiredWaivers", report.expiredWaivers().stream().map(DataReports::json).toList(),
            "unusedWaivers", report.unusedWaivers().stream().map(DataReports::json).toList()));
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
  static String sarif(AuditReport report) {
    Sarif sarif = new Sarif();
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
    return sarif.write(true);
  }
}
