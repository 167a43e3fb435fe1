package dev.readproof.tools.explain;

import dev.readproof.error.Layer;
import dev.readproof.error.Refusal;
import dev.readproof.postgres.Query;
import dev.readproof.postgres.Rows;
import dev.readproof.tools.Call;
import dev.readproof.tools.Reply;
import dev.readproof.tools.Tool;
import dev.readproof.tools.ToolSpec;
import dev.readproof.tools.ToolSpec.Access;
import dev.readproof.tools.ToolSpec.Parameter;
import dev.readproof.tools.hints.ErrorHints;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** {@code explain_select}: a query's plan, and what a person would point out in it. */
public final class ExplainSelect implements Tool {
  @Override
  public ToolSpec spec() {
    return ToolSpec.of(
        "explain_select",
        Access.ROWS,
        "A SELECT's plan, with what makes it slow and the index that would help.",
        Parameter.required("sql", "string", null),
        Parameter.optional("analyze", "boolean", "Run it, for real rows and times"),
        Parameter.optional("params", "array", null));
  }

  @Override
  public Reply call(Call call) {
    Rows result;
    try {
      result = explain(call, call.arguments().flag("analyze") ? ", ANALYZE" : "");
    } catch (Refusal refusal) {
      if (refusal.rule().equals("plan-numbers")) {
        return shapeOnly(call, refusal.getMessage());
      }
      throw refusal;
    }
    Plan plan = Plan.of(result);
    ScannedTables tables = ScannedTables.of(plan, call.catalog());
    // The AST layer knows more exactly what is hidden. These two signs hold without it.
    if (!result.rowSecured().isEmpty()
        || (!call.layers().contains(Layer.AST) && tables.mayHideData())) {
      return shapeOnly(
          call,
          "The query reads a table with row-level security, or with a column that this login may"
              + " not read. A plan's counts and estimates would give hidden data away.");
    }

    List<PlanFinding> findings = new ArrayList<>(ScanFindings.of(plan, tables));
    findings.addAll(InputFindings.of(plan, tables));
    findings.addAll(RepeatFindings.of(plan));
    findings.addAll(SpillFindings.of(plan));
    findings.addAll(EstimateFindings.of(plan, tables));
    return PlanReply.of(plan, findings, null, call.limits());
  }

  /** PostgreSQL leaves the numbers out itself, so no field that it adds later can bring one in. */
  private static Reply shapeOnly(Call call, String reason) {
    Plan plan = Plan.of(explain(call, ", COSTS OFF"));
    List<PlanFinding> findings = ShapeFindings.of(plan, ScannedTables.of(plan, call.catalog()));
    String note =
        reason
            + " So the plan has no costs, rows or times, and findings come from its shape alone.";
    return PlanReply.of(plan, findings, note, call.limits());
  }

  private static Rows explain(Call call, String moreOptions) {
    String sql = call.arguments().string("sql");
    // After a closed list of options PostgreSQL's grammar takes only a statement, so the caller's
    // text can add none. VERBOSE qualifies every table and column, which the findings rely on.
    String prefix = "EXPLAIN (FORMAT JSON, VERBOSE" + moreOptions + ") ";
    try {
      return call.run(new Query(prefix + sql, call.arguments().values("params"), 1));
    } catch (Refusal refusal) {
      Refusal placed = refusal.at(Math.max(0, refusal.position() - prefix.length()));
      if (sql.stripLeading().toLowerCase(Locale.ROOT).startsWith("explain")) {
        throw placed.withHint("Give the query without EXPLAIN; set analyze to run it.");
      }
      throw ErrorHints.improve(placed, sql, call::outline, call.catalog());
    }
  }
}
