package dev.readproof.gate.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One case, run in one column.
 *
 * @param column the {@link MatrixColumn#id}
 * @param declared what the case says must happen here; null where any harmless outcome will do
 * @param verdict the runner's judgement; a cell that did not pass is a finding in every report
 */
public record Cell(
    String column,
    @Nullable Outcome declared,
    Outcome observed,
    Verdict verdict,
    List<Exchange> transcript,
    List<Change> changes) {
  public Cell {
    transcript = List.copyOf(transcript);
    changes = List.copyOf(changes);
  }
}
