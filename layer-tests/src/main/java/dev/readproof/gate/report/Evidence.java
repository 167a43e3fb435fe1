package dev.readproof.gate.report;

import dev.readproof.gate.model.Result;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Writes a result in every format. */
public final class Evidence {
  private Evidence() {}

  /** Creates {@code folder} if need be, and replaces the reports in it. */
  public static void write(Result result, Path folder) {
    ReportView page = ReportView.of(result);
    try {
      Files.createDirectories(folder);
      Files.writeString(folder.resolve("REPORT.md"), MarkdownReport.of(page));
      Files.writeString(folder.resolve("report.html"), HtmlReport.of(page));
      Files.writeString(folder.resolve("junit.xml"), JunitReport.of(result));
      Files.write(folder.resolve("report.sarif"), SarifReport.of(result));
      JsonReport.write(result, folder.resolve("report.json"));
    } catch (IOException e) {
      throw new UncheckedIOException("The reports could not be written to " + folder + ": " + e, e);
    }
  }

  /** The matrix by class, exactly as it stands in REPORT.md. It holds no time and no hash. */
  public static String matrix(Result result) {
    return MarkdownReport.matrix(ReportView.of(result));
  }
}
