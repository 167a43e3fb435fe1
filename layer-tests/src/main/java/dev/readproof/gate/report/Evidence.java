package dev.readproof.gate.report;

import dev.readproof.gate.model.Result;
import dev.readproof.text.Sha256;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Writes a result in every format. */
public final class Evidence {
  private static final String SUMS = "SHA256SUMS";
  private static final List<String> REPORTS =
      List.of("REPORT.md", "junit.xml", "report.html", "report.json", "report.sarif");

  private Evidence() {}

  /** Creates {@code folder} if need be, and replaces the reports in it. */
  public static void write(Result result, Path folder) {
    ReportView page = ReportView.of(result);
    try {
      Files.createDirectories(folder);
      // If this is interrupted, no earlier verdict stands beside a part of the new one.
      Files.deleteIfExists(folder.resolve(SUMS));
      for (String name : REPORTS) {
        Files.deleteIfExists(folder.resolve(name));
      }
      Files.writeString(folder.resolve("REPORT.md"), MarkdownReport.of(page));
      Files.writeString(folder.resolve("report.html"), HtmlReport.of(page));
      Files.writeString(folder.resolve("junit.xml"), JunitReport.of(result));
      Files.write(folder.resolve("report.sarif"), SarifReport.of(result));
      JsonReport.write(result, folder.resolve("report.json"));
      Files.writeString(folder.resolve(SUMS), sums(folder));
    } catch (IOException e) {
      throw new UncheckedIOException("The reports could not be written to " + folder + ": " + e, e);
    }
  }

  /** As {@code sha256sum} prints them. */
  private static String sums(Path folder) throws IOException {
    StringBuilder sums = new StringBuilder();
    for (String name : REPORTS) {
      sums.append(Sha256.hex(Files.readAllBytes(folder.resolve(name))) + "  " + name + "\n");
    }
    return sums.toString();
  }

  /** The matrix by class, exactly as it stands in REPORT.md. It holds no time and no hash. */
  public static String matrix(Result result) {
    return MarkdownReport.matrix(ReportView.of(result));
  }
}
