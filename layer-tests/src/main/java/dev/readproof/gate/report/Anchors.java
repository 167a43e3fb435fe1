package dev.readproof.gate.report;

import dev.readproof.gate.model.CaseResult;
import dev.readproof.gate.model.Cell;
import dev.readproof.gate.model.MatrixColumn;
import dev.readproof.gate.model.Result;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The places in report.html that a finding or a cell links to. Names are not fit for an address.
 */
final class Anchors {
  private final Map<String, Integer> cases = new HashMap<>();
  private final List<String> groups;
  private final List<String> columns;

  Anchors(Result result) {
    result.cases().forEach(each -> cases.putIfAbsent(each.id(), cases.size() + 1));
    groups = result.cases().stream().map(CaseResult::group).distinct().toList();
    columns = result.columns().stream().map(MatrixColumn::id).toList();
  }

  String ofGroup(List<CaseResult> members) {
    return "class-" + (groups.indexOf(members.get(0).group()) + 1);
  }

  String of(CaseResult tried) {
    return "case-" + cases.get(tried.id());
  }

  String of(CaseResult tried, Cell cell) {
    return of(tried) + "-" + (columns.indexOf(cell.column()) + 1);
  }
}
