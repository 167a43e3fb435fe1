package dev.readproof.tools;

import dev.readproof.error.Refusal;
import dev.readproof.postgres.Query;
import dev.readproof.postgres.Rows;
import dev.readproof.tools.ToolSpec.Access;
import dev.readproof.tools.ToolSpec.Parameter;
import dev.readproof.tools.hints.ErrorHints;

/** Runs the caller's SQL. */
public final class RunSelect implements Tool {
  private static final ToolSpec SPEC =
      ToolSpec.of(
          "run_select",
          Access.ROWS,
          "Run one read-only PostgreSQL query. Rows are arrays in column order; numeric and large"
              + " integers come as exact strings.",
          Parameter.required("sql", "string", null),
          Parameter.optional("params", "array", "Values for $1, $2, ..."));

  @Override
  public ToolSpec spec() {
    return SPEC;
  }

  @Override
  public Reply call(Call call) {
    String sql = call.arguments().string("sql");
    Rows rows;
    try {
      rows = call.run(new Query(sql, call.arguments().values("params"), call.limits().maxRows()));
    } catch (Refusal refusal) {
      throw ErrorHints.improve(refusal, sql, call::outline, call.catalog());
    }
    return RowsReply.of(
        rows,
        call.limits(),
        shown -> "For the rest, filter or aggregate, or add ORDER BY and OFFSET " + shown + ".");
  }
}
