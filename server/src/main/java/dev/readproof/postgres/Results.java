package dev.readproof.postgres;

import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What the steps of a {@link Pipeline} returned, up to the first error. */
public final class Results {
  /**
   * One step's result. A caller's command, such as SET, has a tag and no columns.
   *
   * @param more whether there were rows beyond those that were kept
   */
  public record Result(
      @Nullable String commandTag,
      List<Integer> parameterTypes,
      List<String> names,
      List<Integer> types,
      List<Row> rows,
      boolean more,
      List<String> notices) {

    /** The first row's value in a column. */
    public @Nullable String value(int column) {
      return rows.get(0).text(column);
    }

    /** The same, in a column that is never NULL. */
    public String text(int column) {
      return Objects.requireNonNull(value(column));
    }
  }

  /** The first error, what its step had returned by then, and how long after sending it came. */
  record Failure(SQLException error, Result partial, long afterMillis) {}

  private final List<Step> steps;
  private final List<Result> completed;
  private final @Nullable Failure failure;

  Results(List<Step> steps, List<Result> completed, @Nullable Failure failure) {
    this.steps = steps;
    this.completed = completed;
    this.failure = failure;
  }

  public boolean failed() {
    return failure != null;
  }

  /** Whether all the steps before this one completed. */
  public boolean reached(Step step) {
    return steps.indexOf(step) <= completed.size();
  }

  /** Whether the step was sent, and ran to its end. */
  public boolean completed(Step step) {
    int index = steps.indexOf(step);
    return index != -1 && index < completed.size();
  }

  /**
   * Whether a cancel ended the pipeline after this step had given all the rows that were wanted.
   */
  public boolean stoppedEarly(Step step) {
    return failure != null
        && Failures.CANCELLED.equals(failure.error().getSQLState())
        && reached(step)
        && (completed(step) ? of(step) : failure.partial()).more();
  }

  /** The step's result. Throws the error that kept it from giving all that was wanted of it. */
  public Result of(Step step) {
    if (!completed(step)) {
      if (failure != null && stoppedEarly(step)) {
        return failure.partial();
      }
      orThrow();
    }
    return completed.get(steps.indexOf(step));
  }

  @Nullable SQLException error() {
    return failure == null ? null : failure.error();
  }

  void orThrow() {
    if (failure == null) {
      return;
    }
    boolean atPrecondition =
        completed.size() < steps.size()
            && steps.get(completed.size()).kind == Step.Kind.PRECONDITION;
    // The check's own failure, or a right to the catalog that has been taken away since.
    String sqlstate = String.valueOf(failure.error().getSQLState());
    if (atPrecondition && List.of("22P02", "42501").contains(sqlstate)) {
      throw new Precondition.Changed();
    }
    throw new DriverFailure(failure);
  }
}
