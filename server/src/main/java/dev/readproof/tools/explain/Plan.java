package dev.readproof.tools.explain;

import dev.readproof.error.Layer;
import dev.readproof.error.Refusal;
import dev.readproof.json.Json;
import dev.readproof.postgres.Rows;
import java.util.List;
import java.util.Map;
import tools.jackson.core.JacksonException;

/**
 * The output of {@code EXPLAIN (FORMAT JSON)}.
 *
 * @param summary what stands beside the tree, such as {@code Execution Time}
 */
record Plan(PlanNode root, Map<?, ?> summary) {
  static Plan of(Rows result) {
    String json =
        result.rows().isEmpty() || result.columns().isEmpty() ? null : result.rows().get(0).text(0);
    try {
      if (json != null
          && Json.read(json) instanceof List<?> plans
          && !plans.isEmpty()
          && plans.get(0) instanceof Map<?, ?> summary
          && summary.get("Plan") instanceof Map<?, ?> root) {
        return new Plan(new PlanNode(root, null), summary);
      }
    } catch (JacksonException tooDeepOrNoJson) {
      // Refused below.
    }
    throw new Refusal(
            Layer.LIMIT, "unreadable-plan", "The database gave no plan, or one nested too deeply.")
        .withHint("run_select with EXPLAIN shows its own text.");
  }

  List<PlanNode> nodes() {
    return root.subtree();
  }

  boolean analyzed() {
    return root.has("Actual Loops");
  }
}
