package dev.readproof.postgres;

import java.sql.SQLException;
import java.sql.SQLWarning;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.postgresql.core.Field;
import org.postgresql.core.Query;
import org.postgresql.core.ResultCursor;
import org.postgresql.core.ResultHandler;
import org.postgresql.core.Tuple;

/** What the steps of a {@link Pipeline} returned, up to the first error. */
final class Results implements ResultHandler {
  /** One step's result. A command, such as SET, has a tag and no columns. */
  record Result(
      @Nullable String commandTag, List<String> names, List<Integer> types, List<Rows.Row> rows) {
    /** The first row's value in a column that is never NULL. */
    String text(int column) {
      return Objects.requireNonNull(rows.get(0).text(column));
    }
  }

  private final List<Result> completed = new ArrayList<>();
  private @Nullable SQLException error;

  Result get(int step) {
    return completed.get(step);
  }

  /** How many steps completed; after an error, the index of the one that failed. */
  int count() {
    return completed.size();
  }

  /** These results, if every step completed. */
  Results orThrow() throws SQLException {
    if (error != null) {
      throw error;
    }
    return this;
  }

  @Override
  public @Nullable SQLException getException() {
    return error;
  }

  @Override
  public void handleResultRows(
      Query query, Field[] fields, List<Tuple> tuples, @Nullable ResultCursor cursor) {
    List<String> names = new ArrayList<>(fields.length);
    List<Integer> types = new ArrayList<>(fields.length);
    for (Field field : fields) {
      names.add(field.getColumnLabel());
      types.add(field.getOID());
    }
    List<Rows.Row> rows = new ArrayList<>(tuples.size());
    for (Tuple tuple : tuples) {
      rows.add(tuple::get);
    }
    add(new Result(null, names, types, rows));
  }

  @Override
  public void handleCommandStatus(String tag, long updateCount, long insertOid) {
    add(new Result(tag, List.of(), List.of(), List.of()));
  }

  private void add(Result result) {
    if (error == null) {
      completed.add(result);
    }
  }

  @Override
  public void handleError(SQLException next) {
    if (error == null) {
      error = next;
    }
  }

  @Override
  public void handleWarning(SQLWarning notice) {}

  @Override
  public void handleCompletion() {}

  @Override
  public void secureProgress() {}
}
