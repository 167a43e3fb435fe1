package dev.readproof.gate.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that one run of {@code verify} observed. Every report is made from this alone.
 *
 * @param claim the sentence that holds if the run passes
 * @param findings what is no cell: the audit's findings, or why the run could not go on
 */
public record Result(
    GateMode use,
    String claim,
    Provenance provenance,
    List<MatrixColumn> columns,
    List<CaseResult> cases,
    List<Control> controls,
    List<GateFinding> findings) {
  public Result {
    columns = List.copyOf(columns);
    cases = List.copyOf(cases);
    controls = List.copyOf(controls);
    findings = List.copyOf(findings);
  }

  /** A run that ended before it could judge anything. */
  public static Result notRun(GateMode use, Provenance provenance, String reason) {
    return notRun(use, provenance, reason, null);
  }

  public static Result notRun(
      GateMode use, Provenance provenance, String reason, @Nullable Location location) {
    GateFinding finding =
        new GateFinding(
            "not-run", "The gate could not run", Verdict.INCONCLUSIVE, reason, location);
    return new Result(
        use,
        "None: the gate could not run.",
        provenance,
        List.of(),
        List.of(),
        List.of(),
        List.of(finding));
  }

  /** The worst of the cells, controls and findings. A run that observed nothing cannot pass. */
  public Verdict verdict() {
    return problems().stream().map(GateFinding::verdict).reduce(Verdict.PASSED, Verdict::worse);
  }

  /** Every finding, case and control that did not pass, the gravest first. */
  public List<GateFinding> problems() {
    return Problems.of(this);
  }

  /** The findings that leave the verdict alone. */
  public List<GateFinding> notes() {
    return findings.stream().filter(finding -> finding.verdict() == Verdict.PASSED).toList();
  }
}
