package dev.readproof.gate.report;

import com.samskivert.mustache.Escapers;
import dev.readproof.text.Printable;
import dev.readproof.text.Resources;
import java.util.List;
import java.util.Map;

/** report.html: one file, with no script, whose matrix opens down to each cell's transcript. */
final class HtmlReport {
  private HtmlReport() {}

  static String of(ReportView page) {
    List<Sighting> probes =
        page.causes().stream()
            .flatMap(cause -> cause.shown().stream())
            .filter(each -> each.tried() == null)
            .toList();
    return page.render(
        "report.html.mustache",
        text -> Escapers.HTML.escape(Printable.text(text)),
        Map.of(
            "classes",
            CaseClass.allOf(page.matrix()),
            "probes",
            probes,
            "css",
            Resources.read(HtmlReport.class, "report.css")));
  }
}
