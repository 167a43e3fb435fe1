package dev.readproof.privileges.report;

import dev.readproof.privileges.AuditReport;

/** The forms in which an audit is printed. */
public enum AuditFormat {
  TEXT,
  JSON,
  MARKDOWN,
  SARIF;

  public String write(AuditReport report) {
    return switch (this) {
      case TEXT -> TextReport.write(report);
      case JSON -> DataReports.json(report);
      case MARKDOWN -> AuditMarkdown.write(report);
      case SARIF -> DataReports.sarif(report);
    };
  }
}
