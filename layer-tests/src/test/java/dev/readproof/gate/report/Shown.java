package dev.readproof.gate.report;

import dev.readproof.gate.model.Result;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;

/** A result as people see it. */
public final class Shown {
  private Shown() {}

  public static String inTerminal(Result result) {
    StringWriter shown = new StringWriter();
    new Terminal(new PrintWriter(shown)).show(result, List.of());
    return shown.toString();
  }

  public static String inMarkdown(Result result) {
    return MarkdownReport.of(ReportView.of(result));
  }

  public static String inHtml(Result result) {
    return HtmlReport.of(ReportView.of(result));
  }

  /** The title of each finding, in order. */
  public static List<String> findings(Result result) {
    return ReportView.of(result).causes().stream().map(Cause::title).toList();
  }
}
