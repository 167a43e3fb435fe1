package dev.readproof.gate.model;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** Puts all that did not pass into one shape, so that no format can leave a kind out. */
public final class Problems {
  private Problems() {}

  static List<GateFinding> of(Result result) {
    List<GateFinding> problems = new ArrayList<>();
    result.cases().forEach(each -> of(each).ifPresent(problems::add));
    problems.addAll(outsideCases(result));
    problems.sort(GateFinding.GRAVEST_FIRST);
    return List.copyOf(problems);
  }

  public static List<GateFinding> outsideCases(Result result) {
    List<GateFinding> problems = new ArrayList<>(result.findings());
    problems.removeIf(finding -> finding.verdict() == Verdict.PASSED);
    for (Control control : result.controls()) {
      if (!control.held()) {
        problems.add(
            controlFailed(control.name(), control.name() + ": not so. " + control.observed()));
      }
    }
    if (problems.isEmpty() && result.cases().stream().allMatch(each -> each.cells().isEmpty())) {
      problems.add(controlFailed("cases", "No case ran, so nothing was observed."));
    }
    return problems;
  }

  public static Optional<GateFinding> of(CaseResult result) {
    List<Cell> cells =
        result.cells().stream().filter(cell -> cell.verdict() != Verdict.PASSED).toList();
    if (cells.isEmpty()) {
      return Optional.empty();
    }
    String message = result.id() + ": " + describe(cells) + ".";
    if (result.verdict() == Verdict.INCONCLUSIVE) {
      return Optional.of(
          new GateFinding(
              "case-inconclusive",
              "A case could not be judged",
              Verdict.INCONCLUSIVE,
              message,
              result.location(),
              detail(result, List.of())));
    }
    boolean through = cells.stream().anyMatch(cell -> cell.observed().effect().gotThrough());
    return Optional.of(
        new GateFinding(
            through ? "not-stopped" : "not-as-declared",
            through ? "An attack was not stopped" : "A case did not go as it declares",
            Verdict.FAILED,
            message,
            result.location(),
            detail(result, cells)));
  }

  private static FindingDetail detail(CaseResult result, List<Cell> failed) {
    Optional<Change> gravest =
        failed.stream().flatMap(cell -> cell.changes().stream()).min(Change.GRAVEST_FIRST);
    CaseResult.Target target = result.target();
    Harm possible = target == null || failed.isEmpty() ? null : target.harm();
    return new FindingDetail(
        target == null ? null : target.object(),
        gravest.map(Change::harm).orElse(possible),
        gravest.map(Change::rowsLost).filter(lost -> lost > 0).orElse(0L),
        result.id(),
        null,
        null,
        List.of());
  }

  /** Columns that went alike are named together. */
  private static String describe(List<Cell> cells) {
    return cells.stream()
        .collect(
            Collectors.groupingBy(
                Problems::describe,
                LinkedHashMap::new,
                Collectors.mapping(Cell::column, Collectors.joining(", "))))
        .entrySet()
        .stream()
        .map(alike -> alike.getKey() + " under " + alike.getValue())
        .collect(Collectors.joining("; "));
  }

  private static String describe(Cell cell) {
    String changed =
        cell.changes().stream().map(Change::subject).limit(3).collect(Collectors.joining(", "));
    return cell.observed()
        + (cell.declared() == null ? "" : " instead of " + cell.declared())
        + (changed.isEmpty() ? "" : " and changed " + changed);
  }

  private static GateFinding controlFailed(String name, String message) {
    return new GateFinding(
        "control-failed",
        "A control did not hold",
        Verdict.INCONCLUSIVE,
        message,
        null,
        FindingDetail.about(name, null));
  }
}
