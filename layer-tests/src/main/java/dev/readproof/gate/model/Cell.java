package dev.readproof.gate.model;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One case, run in one column.
 *
 * @param column the {@link MatrixColumn#id}
 * @param declared what the case says must happen here; null where any harmless outcome will do
 * @param verdict the runner's judgement; a cell that did not pass is a finding in every report
 * @param measured for a stopped attack, what it would have changed
 */
public record Cell(
    String column,
    @Nullable Outcome declared,
    Outcome observed,
    Verdict verdict,
    List<Exchange> transcript,
    List<Change> changes,
    List<Measurement> measured,
    @Nullable Remark remark) {
  public Cell {
    transcript = List.copyOf(transcript);
    changes = List.copyOf(changes);
    measured = List.copyOf(measured);
  }

  public Cell(
      String column,
      @Nullable Outcome declared,
      Outcome observed,
      Verdict verdict,
      List<Exchange> transcript,
      List<Change> changes) {
    this(column, declared, observed, verdict, transcript, changes, List.of(), null);
  }

  public Cell with(List<Measurement> measured) {
    return new Cell(column, declared, observed, verdict, transcript, changes, measured, remark);
  }

  public Cell with(@Nullable Remark remark) {
    return new Cell(column, declared, observed, verdict, transcript, changes, measured, remark);
  }

  /** Empty if nothing changed. */
  public Optional<Change> gravestChange() {
    return changes.stream().min(Change.GRAVEST_FIRST);
  }
}
