package dev.readproof.tools.explain;

import dev.readproof.error.Refusal;
import dev.readproof.postgres.HypotheticalIndexes;
import dev.readproof.postgres.Query;
import dev.readproof.postgres.Rows;
import dev.readproof.tools.Call;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Sends one text under EXPLAIN, as often as is needed.
 *
 * @param types the oids of the parameters' types, with 0 for one that PostgreSQL is to infer
 */
record Explainer(
    Call call,
    EditedSql sql,
    List<@Nullable String> values,
    List<Integer> types,
    boolean hasStandIns) {
  /** PostgreSQL leaves the numbers out itself, so no field that it adds later can bring one in. */
  static final String SHAPE_ONLY = ", COSTS OFF";

  static Explainer withoutParameters(Call call, String sql) {
    return new Explainer(call, new EditedSql(sql), List.of(), List.of(), false);
  }

  /** A refusal has its position in the text as the caller sent it. */
  Plan plan(String options, @Nullable HypotheticalIndexes indexes) {
    try {
      Rows result = run(options, indexes);
      return Plan.of(result, hasStandIns ? ParameterStandIns::removedFrom : root -> root);
    } catch (Refusal refusal) {
      throw refusal.at(sql.originalPosition(refusal.position()));
    }
  }

  /** A refusal has its position in the edited text. */
  Rows run(String options, @Nullable HypotheticalIndexes indexes) {
    // After a closed list of options PostgreSQL's grammar takes only a statement, so the caller's
    // text can add none. VERBOSE qualifies every table and column, which the findings rely on.
    String prefix = "EXPLAIN (FORMAT JSON, VERBOSE" + options + ") ";
    try {
      return call.run(new Query(prefix + sql.text(), values, 1, types, indexes, null));
    } catch (Refusal refusal) {
      throw refusal.at(Math.max(0, refusal.position() - prefix.length()));
    }
  }
}
