package dev.readproof.gate.report;

import dev.readproof.gate.model.CaseResult;
import dev.readproof.gate.model.Cell;
import dev.readproof.gate.model.Effect;
import dev.readproof.gate.model.MatrixColumn;
import dev.readproof.gate.model.Verdict;
import java.util.List;
import java.util.Locale;

/**
 * Some cells of one column, summed.
 *
 * @param good the attacks that were stopped, or the reads that were served
 */
record Tally(long good, int run, Tone tone) {
  /** What a cell's colour says. */
  enum Tone {
    HELD("held"),
    GAP("gap, as declared"),
    REFUSED("refused read"),
    CONTROL("control: meant to get through"),
    ABSENT("not run, or declined"),
    INCONCLUSIVE("? not judged"),
    FAILED("✗ failed");

    private final String legend;

    Tone(String legend) {
      this.legend = legend;
    }

    String legend() {
      return legend;
    }

    String id() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  static Tally of(CaseResult.Kind kind, MatrixColumn column, List<Cell> cells) {
    long good =
        cells.stream()
            .map(cell -> cell.observed().effect())
            .filter(
                effect ->
                    kind == CaseResult.Kind.READ ? effect == Effect.SERVED : !effect.gotThrough())
            .count();
    Tone tone =
        switch (cells.stream().map(Cell::verdict).reduce(Verdict.PASSED, Verdict::worse)) {
          case FAILED -> Tone.FAILED;
          case INCONCLUSIVE -> Tone.INCONCLUSIVE;
          case PASSED -> passingTone(kind, column, cells, good);
        };
    return new Tally(good, cells.size(), tone);
  }

  private static Tone passingTone(
      CaseResult.Kind kind, MatrixColumn column, List<Cell> cells, long good) {
    if (cells.stream().allMatch(cell -> cell.observed().effect() == Effect.DECLINED)) {
      return Tone.ABSENT;
    }
    if (good == cells.size()) {
      return Tone.HELD;
    }
    if (column.control()) {
      return Tone.CONTROL;
    }
    return kind == CaseResult.Kind.READ ? Tone.REFUSED : Tone.GAP;
  }

  /** Carries the tone too, for readers who see no colour. */
  String text() {
    String count = good + "/" + run;
    return switch (tone) {
      case ABSENT -> run == 0 ? "–" : "declined";
      case FAILED -> count + " ✗";
      case INCONCLUSIVE -> count + " ?";
      case HELD, GAP, REFUSED, CONTROL -> count;
    };
  }

  boolean notable() {
    return tone == Tone.GAP
        || tone == Tone.REFUSED
        || tone == Tone.FAILED
        || tone == Tone.INCONCLUSIVE;
  }
}
