package dev.readproof.postgres;

import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What the steps of a {@link Pipeline} returned, up to the first error. */
public final class Results {
  /** One step's result. A command, such as SET, has a tag and no columns. */
  public record Result(
      @Nullable String commandTag, List<String> names, List<Integer> types, List<Rows.Row> rows) {
    /** The first row's value in a column. */
    public @Nullable String value(int column) {
      return rows.get(0).text(column);
    }

    /** The same, in a column that is never NULL. */
    public String text(int column) {
      return Objects.requireNonNull(value(column));
    }
  }

  private final List<Step> steps;
  private final List<Result> completed;
  private final @Nullable SQLException error;

  Results(List<Step> steps, List<Result> completed, @Nullable SQLException error) {
    this.steps = steps;
    this.completed = completed;
    this.error = error;
  }

  public boolean failed() {
    return error != null;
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

  /** The step's result. Throws the error that kept it from completing. */
  public Result of(Step step) {
    if (!completed(step)) {
      orThrow();
    }
    return completed.get(steps.indexOf(step));
  }

  Result last() {
    return completed.get(completed.size() - 1);
  }

  @Nullable SQLException error() {
    return error;
  }

  void orThrow() {
    if (error == null) {
      return;
    }
    boolean atPrecondition =
        completed.size() < steps.size()
            && steps.get(completed.size()).kind == Step.Kind.PRECONDITION;
    // The check's own failure, or a right to the catalog that has been taken away since.
    if (atPrecondition && List.of("22P02", "42501").contains(String.valueOf(error.getSQLState()))) {
      throw new Precondition.Changed();
    }
    throw new DriverFailure(error);
  }
}
