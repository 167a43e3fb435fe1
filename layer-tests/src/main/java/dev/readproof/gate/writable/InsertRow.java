package dev.readproof.gate.writable;

import dev.readproof.gate.writable.RowChange.Assignment;
import dev.readproof.tools.Call;
import dev.readproof.tools.Reply;
import dev.readproof.tools.Tool;
import dev.readproof.tools.ToolSpec;
import dev.readproof.tools.ToolSpec.Access;
import dev.readproof.tools.ToolSpec.Parameter;
import java.util.List;

/** {@code insert_row}. */
final class InsertRow implements Tool {
  @Override
  public ToolSpec spec() {
    return ToolSpec.of(
        "insert_row",
        Access.WRITE,
        "Inserts one row, and returns it with its defaults and generated values.",
        Parameter.required("table", "string", null),
        Parameter.required("values", "object", "By column; an SQL array is written {a,b}"));
  }

  @Override
  public Reply call(Call call) {
    RowChange change = new RowChange(call);
    List<Assignment> values = change.assignments();
    String row =
        values.isEmpty()
            ? " DEFAULT VALUES"
            : " (%s) VALUES (%s)"
                .formatted(
                    String.join(", ", values.stream().map(Assignment::column).toList()),
                    String.join(", ", values.stream().map(Assignment::parameter).toList()));
    return change.run("INSERT INTO " + change.table() + row);
  }
}
