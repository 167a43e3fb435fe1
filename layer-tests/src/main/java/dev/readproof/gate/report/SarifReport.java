package dev.readproof.gate.report;

import dev.readproof.gate.model.FindingDetail;
import dev.readproof.gate.model.GateFinding;
import dev.readproof.gate.model.Location;
import dev.readproof.gate.model.Result;
import dev.readproof.gate.model.Verdict;
import dev.readproof.json.Sarif;
import dev.readproof.text.Printable;
import java.util.Objects;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** report.sarif: a result for each problem and each note. */
final class SarifReport {
  /** GitHub shows no result that lacks a file. */
  private static final Location NOWHERE = new Location("REPORT.md", 1);

  private SarifReport() {}

  static byte[] of(Result result) {
    Sarif sarif = new Sarif();
    for (GateFinding finding :
        Stream.concat(result.problems().stream(), result.notes().stream()).toList()) {
      Location location = Objects.requireNonNullElse(finding.location(), NOWHERE);
      String title = Printable.text(finding.title());
      String help = title + ". The same run's report.html holds the evidence.";
      sarif
          .rule(finding.rule(), title, help)
          .result(
              finding.rule(),
              finding.verdict() == Verdict.PASSED ? Sarif.Level.NOTE : Sarif.Level.ERROR,
              Printable.text(finding.message()),
              Printable.text(location.file()),
              location.line(),
              stableName(finding));
    }
    JsonNode log =
        JsonMapper.shared().readTree(sarif.write(result.verdict() != Verdict.INCONCLUSIVE));
    // As results, the files and the untested objects would each become an alert.
    log.withObject("/runs/0/properties")
        .set("coverage", JsonMapper.shared().valueToTree(result.coverage()));
    log.withObject("/runs/0/properties").put("partial", result.provenance().selection() != null);
    if (result.baseline() != null) {
      log.withObject("/runs/0/properties")
          .set("baseline", JsonMapper.shared().valueToTree(result.baseline().json()));
    }
    return JsonMapper.shared().writerWithDefaultPrettyPrinter().writeValueAsBytes(log);
  }

  /** The fingerprint is made from this. A message holds counts and replies, which vary. */
  private static String stableName(GateFinding finding) {
    FindingDetail detail = finding.detail();
    return Printable.text(
        Stream.of(detail.caseId(), detail.object())
            .filter(Objects::nonNull)
            .findFirst()
            .orElse("the run"));
  }
}
