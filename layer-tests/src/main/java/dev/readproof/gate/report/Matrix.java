package dev.readproof.gate.report;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.readproof.gate.model.CaseResult;
import dev.readproof.gate.model.Cell;
import dev.readproof.gate.model.Effect;
import dev.readproof.gate.model.GateMode;
import dev.readproof.gate.model.MatrixColumn;
import dev.readproof.gate.model.Result;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The cells of a result, summed by class and by effect. */
record Matrix(GateMode use, List<MatrixColumn> columns, List<CaseResult> cases) {
  /** One class of attacks or reads, with a tally for each column. */
  record Group(String name, List<CaseResult> cases, List<Tally> tallies) {}

  /** How many cells of each column had one effect. */
  record Count(String name, List<Long> cells) {}

  /** What got past one layer that was on by itself, with an example from each class. */
  record Gap(MatrixColumn column, long missed, long run, String classes) {}

  static Matrix of(Result result) {
    return new Matrix(
        result.use(),
        result.columns(),
        result.cases().stream().filter(each -> !each.cells().isEmpty()).toList());
  }

  /** The classes of attack in the order that they ran, and then the reads. */
  List<Group> groups() {
    List<Group> groups = new ArrayList<>();
    byClass(only(CaseResult.Kind.ATTACK)).forEach((name, some) -> groups.add(group(name, some)));
    List<CaseResult> reads = only(CaseResult.Kind.READ);
    if (use == GateMode.SCHEMA) {
      // The server may rightly refuse these.
      byClass(reads).forEach((name, some) -> groups.add(group(name, some)));
    } else if (!reads.isEmpty()) {
      groups.add(group("reads that must work", reads));
    }
    return groups;
  }

  /** Every cell is counted once, so a column adds up to the cases that ran in it. */
  List<Count> counts() {
    List<Count> counts = new ArrayList<>();
    for (CaseResult.Kind kind : CaseResult.Kind.values()) {
      List<List<Cell>> cells = columns.stream().map(column -> cells(only(kind), column)).toList();
      String noun = kind == CaseResult.Kind.ATTACK ? "attacks " : "reads ";
      for (Effect effect : Effect.values()) {
        counts.add(
            new Count(noun + effect.id(), cells.stream().map(c -> count(c, effect)).toList()));
      }
    }
    counts.removeIf(count -> count.cells().stream().allMatch(cells -> cells == 0));
    counts.add(
        new Count(
            "all cases",
            columns.stream().map(column -> (long) cells(cases, column).size()).toList()));
    return counts;
  }

  List<Gap> gaps() {
    List<CaseResult> attacks = only(CaseResult.Kind.ATTACK);
    List<Gap> gaps = new ArrayList<>();
    for (MatrixColumn column : columns) {
      if (column.layers().size() == 1) {
        List<CaseResult> missed =
            attacks.stream()
                .filter(each -> count(cells(List.of(each), column), Effect.LANDED) > 0)
                .toList();
        List<String> classes = new ArrayList<>();
        byClass(missed)
            .forEach(
                (name, some) ->
                    classes.add(
                        some.size() == 1
                            ? "%s (%s)".formatted(name, some.get(0).id())
                            : "%s (%s and %s more)"
                                .formatted(name, some.get(0).id(), some.size() - 1)));
        gaps.add(
            new Gap(
                column, missed.size(), cells(attacks, column).size(), String.join("; ", classes)));
      }
    }
    return gaps;
  }

  List<CaseResult> only(CaseResult.Kind kind) {
    return cases.stream().filter(each -> each.kind() == kind).toList();
  }

  static List<Cell> cells(List<CaseResult> cases, MatrixColumn column) {
    return cases.stream()
        .flatMap(each -> each.cells().stream())
        .filter(cell -> cell.column().equals(column.id()))
        .toList();
  }

  private Group group(String name, List<CaseResult> some) {
    CaseResult.Kind kind = some.get(0).kind();
    return new Group(
        name,
        some,
        columns.stream().map(column -> Tally.of(kind, column, cells(some, column))).toList());
  }

  private static Map<String, List<CaseResult>> byClass(List<CaseResult> cases) {
    return cases.stream().collect(groupingBy(CaseResult::group, LinkedHashMap::new, toList()));
  }

  private static long count(List<Cell> cells, Effect effect) {
    return cells.stream().filter(cell -> cell.observed().effect() == effect).count();
  }
}
