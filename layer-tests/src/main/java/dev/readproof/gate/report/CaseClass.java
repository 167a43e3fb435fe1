package dev.readproof.gate.report;

import dev.readproof.gate.model.CaseResult;
import dev.readproof.gate.model.MatrixColumn;
import dev.readproof.gate.model.Verdict;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * One class in report.html, with the transcripts of its cases.
 *
 * @param unlisted the passing cases for which a very large class has no room
 */
record CaseClass(
    String name, String classAnchor, Grid grid, List<Tried> cases, List<String> unlisted) {
  private static final int PASSING_CASES_SHOWN = 200;

  record Tried(String anchor, CaseResult subject, List<Transcript> transcripts) {}

  static List<CaseClass> allOf(Matrix matrix) {
    List<CaseClass> classes = new ArrayList<>();
    matrix.groups().forEach((name, cases) -> classes.add(of(matrix, name, cases)));
    return classes;
  }

  private static CaseClass of(Matrix matrix, String name, List<CaseResult> all) {
    List<CaseResult> sorted =
        all.stream().sorted(Comparator.comparing(CaseResult::verdict).reversed()).toList();
    long troubled = all.stream().filter(each -> each.verdict() != Verdict.PASSED).count();
    int shown = (int) Math.min(all.size(), troubled + PASSING_CASES_SHOWN);
    List<MatrixColumn> columns =
        matrix.columns().stream()
            .filter(column -> all.stream().anyMatch(each -> each.cell(column).isPresent()))
            .toList();
    List<Grid.Row> rows = new ArrayList<>();
    List<Tried> cases = new ArrayList<>();
    for (CaseResult each : sorted.subList(0, shown)) {
      List<Optional<Transcript>> cells =
          columns.stream().map(column -> Transcript.of(each, column, matrix.anchors())).toList();
      String anchor = matrix.anchors().of(each);
      rows.add(
          new Grid.Row(
              new Grid.Entry(each.id(), null, null, anchor),
              cells.stream()
                  .map(
                      cell -> cell.map(Transcript::entry).orElse(Tone.ABSENT.entry("", null, null)))
                  .toList()));
      cases.add(new Tried(anchor, each, cells.stream().flatMap(Optional::stream).toList()));
    }
    return new CaseClass(
        name,
        matrix.anchors().ofGroup(all),
        Grid.byColumn("The cases of " + name, "Case", columns, rows),
        cases,
        sorted.stream().skip(shown).map(CaseResult::id).toList());
  }

  boolean troubled() {
    return cases.get(0).subject().verdict() != Verdict.PASSED;
  }

  String size() {
    return Words.count(cases.size() + unlisted.size(), "case");
  }
}
