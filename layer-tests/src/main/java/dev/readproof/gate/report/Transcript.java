package dev.readproof.gate.report;

import dev.readproof.gate.model.CaseResult;
import dev.readproof.gate.model.Cell;
import dev.readproof.gate.model.Change;
import dev.readproof.gate.model.Effect;
import dev.readproof.gate.model.Exchange;
import dev.readproof.gate.model.MatrixColumn;
import dev.readproof.gate.model.Measurement;
import dev.readproof.gate.model.Outcome;
import java.util.List;
import java.util.Optional;

/** One cell, as the page and a replay in the terminal show it. */
record Transcript(String anchor, Tone tone, Cell cell) {
  private static final int STEPS_SHOWN = 20;
  private static final int CHARACTERS_SHOWN = 6_000;

  static Optional<Transcript> of(CaseResult tried, MatrixColumn column, Anchors anchors) {
    Tone tone = Tally.of(tried.kind(), column, List.of(tried)).tone();
    return tried.cell(column).map(cell -> new Transcript(anchors.of(tried, cell), tone, cell));
  }

  Grid.Entry entry() {
    Outcome seen = cell.observed();
    String by = seen.sqlstate().orElse(seen.layer());
    String label = seen.effect() == Effect.REFUSED && by != null ? by : seen.effect().id();
    return tone.entry(label, cell.remark() == null ? null : cell.remark().label(), anchor);
  }

  /** What changed, or else what was measured and found the same. */
  List<Measurement> state() {
    return cell.changes().isEmpty()
        ? cell.measured()
        : cell.changes().stream().map(Change::values).toList();
  }

  List<Exchange> steps() {
    return cell.transcript().stream()
        .limit(STEPS_SHOWN)
        .map(step -> new Exchange(readable(step.sent()), readable(step.received())))
        .toList();
  }

  int moreSteps() {
    return Math.max(0, cell.transcript().size() - STEPS_SHOWN);
  }

  private static String readable(String line) {
    String text = WireText.readable(line);
    return text.length() <= CHARACTERS_SHOWN
        ? text
        : text.substring(0, CHARACTERS_SHOWN) + "… (the rest is in report.json)";
  }
}
