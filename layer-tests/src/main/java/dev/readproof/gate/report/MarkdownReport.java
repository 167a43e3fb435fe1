package dev.readproof.gate.report;

import dev.readproof.text.Markdown;
import java.util.Map;

/** REPORT.md. */
final class MarkdownReport {
  private MarkdownReport() {}

  static String of(ReportView page) {
    return page.render(
        "report.md.mustache",
        Markdown::text,
        Map.of(
            "matrixTable", matrix(page),
            "commandBlock", Markdown.block("sh", page.result().provenance().command())));
  }

  static String matrix(ReportView page) {
    return page.render("matrix.md.mustache", Markdown::text, Map.of());
  }
}
