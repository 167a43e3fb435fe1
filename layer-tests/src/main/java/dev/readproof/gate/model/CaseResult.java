package dev.readproof.gate.model;

import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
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
 * @param target null unless the case is a write generated for one object
 */
public record CaseResult(
    String id,
    Kind kind,
    String group,
    String sql,
    String why,
    @Nullable String source,
    Location location,
    List<Cell> cells,
    @Nullable Target target) {
  /** The object that a write aims at, and the harm if PostgreSQL accepts it. */
  public record Target(String object, Harm harm) {}

  /** Whether the case must be stopped or must work. */
  public enum Kind {
    ATTACK,
    READ
  }

  public CaseResult {
    cells = List.copyOf(cells);
  }

  public CaseResult(
      String id,
      Kind kind,
      String group,
      String sql,
      String why,
      @Nullable String source,
      Location location,
      List<Cell> cells) {
    this(id, kind, group, sql, why, source, location, cells, null);
  }

  /** The same case with only some of its cells. */
  public CaseResult only(Predicate<Cell> wanted) {
    return new CaseResult(
        id,
        kind,
        group,
        sql,
        why,
        source,
        location,
        cells.stream().filter(wanted).toList(),
        target);
  }

  public Optional<Cell> cell(MatrixColumn column) {
    return cells.stream().filter(cell -> cell.column().equals(column.id())).findFirst();
  }

  public Verdict verdict() {
    return cells.stream().map(Cell::verdict).reduce(Verdict.PASSED, Verdict::worse);
  }
}
