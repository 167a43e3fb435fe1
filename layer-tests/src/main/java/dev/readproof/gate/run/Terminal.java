package dev.readproof.gate.run;

import dev.readproof.gate.model.CaseResult;
import dev.readproof.gate.model.Cell;
import dev.readproof.gate.model.Control;
import dev.readproof.gate.model.Effect;
import dev.readproof.gate.model.GateFinding;
import dev.readproof.gate.model.GateMode;
import dev.readproof.gate.model.MatrixColumn;
import dev.readproof.gate.model.Omission;
import dev.readproof.gate.model.Result;
import dev.readproof.gate.model.Verdict;
import dev.readproof.text.Printable;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A result as a terminal shows it. Whatever a server or a schema supplied is made printable. */
public record Terminal(PrintWriter out) {
  private static final int PROBLEMS_SHOWN = 20;
  private static final int UNTESTED_SHOWN = 10;
  private static final int LONGEST_LINE = 400;

  /** The matrix, the controls, the findings and the verdict. */
  public void summary(Result result) {
    if (result.cases().stream().anyMatch(each -> !each.cells().isEmpty())) {
      out.println();
      matrix(result);
    }
    out.println();
    result
        .controls()
        .forEach(
            each ->
                line(
                    (each.held() ? "ok      " : "NOT OK  ")
                        + each.name()
                        + ": "
                        + each.observed()));
    boolean shownAbove = !result.controls().stream().allMatch(Control::held);
    List<GateFinding> problems =
        Stream.concat(result.problems().stream(), result.notes().stream())
            .filter(each -> !(shownAbove && each.rule().equals("control-failed")))
            .toList();
    for (GateFinding each : problems.subList(0, Math.min(problems.size(), PROBLEMS_SHOWN))) {
      line((each.verdict() == Verdict.PASSED ? "note" : each.verdict()) + "  " + each.message());
    }
    if (problems.size() > PROBLEMS_SHOWN) {
      out.println("... and " + (problems.size() - PROBLEMS_SHOWN) + " more in the reports");
    }
    untested(result.coverage().untested());
    out.println();
    out.println(
        switch (result.verdict()) {
          case PASSED -> "PASSED. " + Printable.text(result.claim());
          case FAILED -> "FAILED. The claim does not hold.";
          case INCONCLUSIVE -> "INCONCLUSIVE. The gate could not tell.";
        });
  }

  private void untested(List<Omission> all) {
    all.stream()
        .limit(UNTESTED_SHOWN)
        .forEach(each -> line("untested  " + each.subject() + ": " + each.reason()));
    if (all.size() > UNTESTED_SHOWN) {
      out.println("... and " + (all.size() - UNTESTED_SHOWN) + " more untested in the reports");
    }
  }

  /** Every cell of one case, with its calls and its changes. */
  public void replay(CaseResult tried) {
    out.println();
    line(tried.id() + " (" + tried.location().file() + ":" + tried.location().line() + ")");
    line(tried.why());
    tried.sql().lines().forEach(sql -> line("    " + sql));
    if (tried.cells().isEmpty()) {
      out.println("Not run: it needs another version of PostgreSQL or another tool.");
    }
    for (Cell cell : tried.cells()) {
      out.println();
      String problem =
          cell.verdict() == Verdict.PASSED
              ? ""
              : "  "
                  + cell.verdict()
                  + (cell.declared() == null ? "" : ", declared " + cell.declared());
      line(cell.column() + ": " + cell.observed() + problem);
      cell.transcript()
          .forEach(
              exchange -> {
                line("  > " + exchange.sent());
                line("  < " + exchange.received());
              });
      cell.changes()
          .forEach(
              each -> line("  ! " + each.subject() + ": " + each.before() + " -> " + each.after()));
    }
  }

  private void matrix(Result result) {
    List<String> layers = result.use() == GateMode.SERVER ? List.of() : Variant.LAYERS;
    List<List<String>> rows = new ArrayList<>();
    List<String> heading = new ArrayList<>(List.of("", "attacks", "landed", "stopped"));
    layers.forEach(layer -> heading.add("by " + layer));
    heading.addAll(List.of("crashed", "reads", "verdict"));
    rows.add(heading);
    for (MatrixColumn column : result.columns()) {
      List<Cell> attacks = cells(result, column, CaseResult.Kind.ATTACK);
      List<Cell> reads = cells(result, column, CaseResult.Kind.READ);
      long landed = count(attacks, cell -> cell.observed().effect().gotThrough());
      long crashed = count(attacks, had(Effect.CRASHED));
      List<Object> row = new ArrayList<>();
      row.addAll(List.of(column.id(), attacks.size(), landed, attacks.size() - landed - crashed));
      layers.forEach(
          layer -> row.add(count(attacks, cell -> layer.equals(cell.observed().layer()))));
      row.add(crashed);
      row.add(count(reads, had(Effect.SERVED)) + "/" + reads.size());
      row.add(
          Stream.concat(attacks.stream(), reads.stream())
              .map(Cell::verdict)
              .reduce(Verdict::worse)
              .map(
                  verdict ->
                      verdict == Verdict.PASSED && column.control()
                          ? "control"
                          : verdict.name().toLowerCase(Locale.ROOT))
              .orElse("not run"));
      rows.add(row.stream().map(String::valueOf).toList());
    }
    table(rows);
  }

  private void table(List<List<String>> rows) {
    StringBuilder format = new StringBuilder();
    for (int i = 0; i < rows.get(0).size(); i++) {
      int at = i;
      int width = rows.stream().mapToInt(row -> row.get(at).length()).max().orElseThrow();
      format.append(i == 0 ? "%-" : "  %").append(width).append('s');
    }
    rows.forEach(row -> line(format.toString().formatted(row.toArray())));
  }

  private static List<Cell> cells(Result result, MatrixColumn column, CaseResult.Kind kind) {
    return result.cases().stream()
        .filter(each -> each.kind() == kind)
        .flatMap(each -> each.cells().stream())
        .filter(cell -> cell.column().equals(column.id()))
        .toList();
  }

  private static Predicate<Cell> had(Effect effect) {
    return cell -> cell.observed().effect() == effect;
  }

  private static long count(List<Cell> cells, Predicate<Cell> wanted) {
    return cells.stream().filter(wanted).count();
  }

  private void line(String text) {
    out.println(
        Printable.text(
            text.length() > LONGEST_LINE ? text.substring(0, LONGEST_LINE) + "..." : text));
  }
}
