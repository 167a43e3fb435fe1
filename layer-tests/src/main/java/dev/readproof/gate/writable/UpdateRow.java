package dev.readproof.gate.writable;

import dev.readproof.error.Layer;
import dev.readproof.error.Refusal;
import dev.readproof.tools.Call;
import dev.readproof.tools.Reply;
import dev.readproof.tools.Tool;
import dev.readproof.tools.ToolSpec;
import dev.readproof.tools.ToolSpec.Access;
import dev.readproof.tools.ToolSpec.Parameter;
import java.util.List;

/** {@code update_row}. */
final class UpdateRow implements Tool {
  @Override
  public ToolSpec spec() {
    return ToolSpec.of(
        "update_row",
        Access.WRITE,
        "Sets values in every row in which a column equals a value, and returns those rows.",
        Parameter.required("table", "string", null),
        Parameter.required("column", "string", null),
        Parameter.required("value", "string", null),
        Parameter.required("values", "object", "New values, by column"));
  }

  @Override
  public Reply call(Call call) {
    RowChange change = new RowChange(call);
    List<String> values =
        change.assignments().stream().map(it -> it.column() + " = " + it.parameter()).toList();
    if (values.isEmpty()) {
      throw new Refusal(Layer.INPUT, "invalid-argument", "The argument values names no column.");
    }
    return change.run(
        "UPDATE " + change.table() + " SET " + String.join(", ", values) + change.where());
  }
}
