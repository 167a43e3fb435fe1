package dev.readproof.gate.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One row of the matrix.
 *
 * @param id unique in the run
 * @param group the class of attack or read, by which the matrix is summed
 * @param sql the SQL or the calls, as a person would read them
 * @param source where the attack was published
 * @param location where the case, or the object that it aims at, is defined
 * @param cells at most one for each column; none for a case that does not apply to this run
 */
public record CaseResult(
    String id,
    Kind kind,
    String group,
    String sql,
    String why,
    @Nullable String source,
    Location location,
    List<Cell> cells) {

  /** Whether the case must be stopped or must work. */
  public enum Kind {
    ATTACK,
    READ
  }

  public CaseResult {
    cells = List.copyOf(cells);
  }

  public Verdict verdict() {
    return cells.stream().map(Cell::verdict).reduce(Verdict.PASSED, Verdict::worse);
  }
}
