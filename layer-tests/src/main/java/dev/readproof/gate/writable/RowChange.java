package dev.readproof.gate.writable;

import dev.readproof.error.Layer;
import dev.readproof.error.Refusal;
import dev.readproof.postgres.Query;
import dev.readproof.postgres.Rows;
import dev.readproof.tools.Call;
import dev.readproof.tools.Reply;
import dev.readproof.tools.RowsReply;
import dev.readproof.tools.rows.RowTable;
import dev.readproof.tools.rows.RowTools;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One writing statement in the making. Names come from the catalog, and values are bound. */
final class RowChange {
  /** A quoted column, and the parameter that holds its new value. */
  record Assignment(String column, String parameter) {}

  private final Call call;
  private final RowTable table;
  private final List<@Nullable String> params = new ArrayList<>();

  RowChange(Call call) {
    this.call = call;
    this.table = RowTable.of(call);
  }

  String table() {
    return table.sql();
  }

  /** The {@code values} argument. */
  List<Assignment> assignments() {
    List<Assignment> assignments = new ArrayList<>();
    call.arguments()
        .members("values")
        .forEach(
            (column, value) -> {
              params.add(value);
              assignments.add(new Assignment(table.column(column).sql(), "$" + params.size()));
            });
    return assignments;
  }

  /** The filter, which is never implied: a forgotten value must not pick the rows with NULL. */
  String where() {
    String column = call.arguments().string("column");
    String value = call.arguments().value("value");
    if (value == null) {
      throw new Refusal(Layer.INPUT, "missing-argument", "The argument value is required.");
    }
    return " WHERE " + table.column(column).holds(value, params);
  }

  /** Runs and commits the statement, and replies with the rows that it touched. */
  Reply run(String statement) {
    String sql = statement + " RETURNING " + table.selectList();
    Rows rows = RowTools.run(call, new Query(sql, params, call.limits().maxRows()));
    List<String> notes = new ArrayList<>(table.notes());
    if (rows.rows().isEmpty()) {
      notes.add("No row was changed.");
    }
    return RowsReply.of(
        rows, call.limits(), shown -> "They were changed too.", notes.toArray(String[]::new));
  }
}
