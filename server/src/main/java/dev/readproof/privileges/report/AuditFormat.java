package dev.readproof.privileges.report;

/** The forms in which an audit is printed. */
public enum AuditFormat {
  TEXT,
  JSON,
  MARKDOWN,
  SARIF;

  /** Whether it holds the inventory of access, which takes a while on a large catalog. */
  public boolean listsAccess() {
    return this == JSON || this == MARKDOWN;
  }

  public String write(AuditRun run) {
    return switch (this) {
      case TEXT -> TextReport.write(run);
      case JSON -> DataReports.json(run);
      case MARKDOWN -> AuditMarkdown.write(run);
      case SARIF -> DataReports.sarif(run);
    };
  }
}
