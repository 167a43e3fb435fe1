package dev.readproof.tools.schema;

import dev.readproof.catalog.Catalog;
import dev.readproof.catalog.Column;
import dev.readproof.catalog.Table;
import dev.readproof.catalog.TypeStep;
import dev.readproof.json.Json;
import dev.readproof.tools.Call;
import dev.readproof.tools.Reply;
import dev.readproof.tools.Tool;
import dev.readproof.tools.ToolSpec;
import dev.readproof.tools.ToolSpec.Access;
import dev.readproof.tools.ToolSpec.Parameter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** {@code schema_constraints}: what a column may hold. */
final class SchemaConstraints implements Tool {
  @Override
  public ToolSpec spec() {
    return ToolSpec.of(
        "schema_constraints",
        Access.CATALOG,
        "What columns may hold: allowed values merged from CHECKs, enums and domains, plus NOT"
            + " NULL, unique and foreign keys.",
        Parameter.required("table", "string", null),
        Parameter.optional("column", "string", null),
        PagedReply.OFFSET);
  }

  @Override
  public Reply call(Call call) {
    Catalog catalog = new Catalog(call.catalog());
    Table table = catalog.table(call.arguments().string("table"));
    String typed = call.arguments().optionalString("column");
    Column only = typed == null ? null : table.column(typed);
    List<Column> columns = only == null ? table.columns() : List.of(only);
    List<String> constraints = new ArrayList<>();
    for (Table.Constraint constraint : table.constraints()) {
      if (only == null || constraint.columns().contains(only.name())) {
        constraints.add(ShortDefinitions.constraint(constraint));
      }
    }
    for (Table.Index index : table.indexes()) {
      if (index.definition().startsWith("CREATE UNIQUE")
          && !index.forConstraint()
          && (only == null || DefinitionTokens.of(index.definition()).contains(only.sqlName()))) {
        constraints.add(index.definition() + (index.valid() ? "" : " INVALID"));
      }
    }
    return new PagedReply(Json.object("table", table.sqlName()), catalog.notes())
        .addAlways("columns", columns.stream().map(column -> entry(table, column)).toList())
        .add("constraints", constraints)
        .add(
            "foreign_keys",
            TableKeys.of(table.sqlName(), table.keys()).outgoing().stream()
                .filter(link -> only == null || link.columns().contains(only.sqlName()))
                .map(JoinLink::outgoingText)
                .toList())
        .add("partition_bound", table.bound())
        .reply(call);
  }

  private static Map<String, Object> entry(Table table, Column column) {
    List<TypeStep> steps = column.typeSteps();
    List<String> elementChecks =
        steps.subList(column.domains().size(), steps.size()).stream()
            .flatMap(step -> step.checks().stream())
            .map(ColumnEntries::text)
            .toList();
    Map<String, Object> entry =
        Json.object(
            "name", column.name(),
            "type", column.type(),
            "not_null",
                BriefValues.ifTrue(
                    column.notNull() || column.domains().stream().anyMatch(TypeStep::notNull)),
            "generated", ColumnEntries.generated(column),
            "domain", ColumnEntries.domain(column),
            "element_checks", BriefValues.ifAny(elementChecks));
    entry.putAll(AllowedValues.of(table, column));
    return entry;
  }
}
