package dev.readproof.tools;

import dev.readproof.catalog.CatalogSource;
import dev.readproof.error.Refusal;
import dev.readproof.postgres.Limits;
import dev.readproof.postgres.Query;
import dev.readproof.postgres.Rows;
import dev.readproof.tools.ToolSpec.Access;
import dev.readproof.tools.ToolSpec.Parameter;
import dev.readproof.tools.hints.ErrorHints;
import dev.readproof.tools.hints.ShadowedNames;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs the caller's SQL. */
public final class RunSelect implements Tool {
  private static final ToolSpec SPEC =
      ToolSpec.of(
          "run_select",
          Access.ROWS,
          "Run one read-only PostgreSQL query. Rows are arrays in column order; numeric and large"
              + " integers come as exact strings.",
          Parameter.required("sql", "string", null),
          Parameter.optional("params", "array", "Values for $1, $2, ..."),
          Parameter.optional("limit", "integer", "Most rows to return"));

  @Override
  public ToolSpec spec() {
    return SPEC;
  }

  @Override
  public Reply call(Call call) {
    String sql = call.arguments().string("sql");
    List<@Nullable String> params = call.arguments().values("params");
    int asked = call.arguments().count("limit");
    Limits limits = asked == 0 ? call.limits() : call.limits().forRows(asked);
    // Under a policy that no longer holds, each request for the catalog is a new audit.
    CatalogSource catalog = call.catalog();
    RowsReply.HeadStart headStart = new RowsReply.HeadStart(limits);
    Rows rows;
    try {
      rows = call.run(new Query(sql, params, limits.maxRows()).heardBy(headStart));
    } catch (Refusal refusal) {
      throw ErrorHints.improve(refusal, sql, call::outline, catalog);
    }
    NextPage next = new NextPage(sql, params);
    return headStart.reply(
        rows,
        shown -> next.after(shown) + higherLimit(limits, shown),
        ShadowedNames.notes(sql, call::outline, catalog));
  }

  private static String higherLimit(Limits limits, int shown) {
    Limits highest = limits.forRows(limits.rowCap());
    boolean helps =
        shown == limits.maxRows()
            ? highest.maxRows() > shown
            : highest.maxBytes() > limits.maxBytes();
    return helps ? " Or raise limit, up to " + limits.rowCap() + "." : "";
  }
}
