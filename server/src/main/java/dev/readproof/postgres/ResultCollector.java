package dev.readproof.postgres;

import dev.readproof.postgres.Results.Result;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.postgresql.core.Field;
import org.postgresql.core.Query;
import org.postgresql.core.ResultCursor;
import org.postgresql.core.ResultHandler;
import org.postgresql.core.Tuple;

/** Takes a pipeline's results from the driver as they arrive, up to the first error. */
final class ResultCollector implements ResultHandler {
  private final List<Result> completed = new ArrayList<>();
  private @Nullable SQLException error;

  Results results(List<Step> steps) {
    return new Results(steps, completed, error);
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
