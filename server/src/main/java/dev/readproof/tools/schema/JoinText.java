package dev.readproof.tools.schema;

import dev.readproof.catalog.TypedName;
import dev.readproof.json.Json;
import dev.readproof.sql.SqlText;
import dev.readproof.tools.schema.JoinPaths.Step;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** A join path as a FROM clause that runs, with the places where it multiplies rows. */
final class JoinText {
  private JoinText() {}

  static Map<String, Object> of(List<Step> path) {
    String start = path.get(0).from();
    String left = ownName(start);
    Set<String> names = new HashSet<>(Set.of(left));
    StringBuilder sql = new StringBuilder("FROM " + start);
    List<String> fansOut = new ArrayList<>();
    List<String> sharedParents = new ArrayList<>();
    Step before = null;
    for (Step step : path) {
      String right = ownName(step.to());
      sql.append(" JOIN ").append(step.to());
      if (!names.add(right)) {
        for (int number = 2; !names.add(right); number++) {
          right = "t" + number;
        }
        sql.append(' ').append(right);
      }
      sql.append(" ON ").append(condition(step, left, right));
      if (step.fansOut()) {
        fansOut.add(right);
      }
      if (step.sharesParentWith(before)) {
        sharedParents.add(left);
      }
      left = right;
      before = step;
    }
    return Json.object(
        "sql", sql.toString(),
        "fans_out_at", BriefValues.ifAny(fansOut),
        "shared_parents", BriefValues.ifAny(sharedParents),
        "comments",
            BriefValues.ifAny(
                path.stream().map(step -> step.link().comment()).filter(Objects::nonNull).toList()),
        "guess", BriefValues.ifTrue(path.stream().anyMatch(step -> step.link().guess())));
  }

  private static String condition(Step step, String left, String right) {
    JoinLink link = step.link();
    List<String> leftColumns = step.up() ? link.columns() : link.targetColumns();
    List<String> rightColumns = step.up() ? link.targetColumns() : link.columns();
    List<String> pairs = new ArrayList<>();
    for (int i = 0; i < leftColumns.size(); i++) {
      String operator = link.period() && i == leftColumns.size() - 1 ? " && " : " = ";
      pairs.add(right + "." + rightColumns.get(i) + operator + left + "." + leftColumns.get(i));
    }
    return String.join(" AND ", pairs);
  }

  /** Without its schema, and still quoted if it was. */
  static String ownName(String sqlName) {
    String name = TypedName.qualified(sqlName).name();
    return sqlName.endsWith("\"") ? SqlText.identifier(name) : name;
  }
}
