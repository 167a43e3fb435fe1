package dev.readproof.gate.report;

import dev.readproof.privileges.access.Access;
import dev.readproof.privileges.report.AccessMarkdown;
import dev.readproof.text.Markdown;
import java.util.Map;

/** REPORT.md. */
final class MarkdownReport {
  private MarkdownReport() {}

  static String of(ReportView page) {
    Access access = page.result().access();
    return page.render(
        "report.md.mustache",
        Markdown::text,
        Map.of(
            "matrixTable",
            matrix(page),
            "inventory",
            access == null ? "" : AccessMarkdown.write(access)));
  }

  static String matrix(ReportView page) {
    return page.render("matrix.md.mustache", Markdown::text, Map.of());
  }
}
