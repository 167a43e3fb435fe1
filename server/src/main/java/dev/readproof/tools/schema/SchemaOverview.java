package dev.readproof.tools.schema;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.partitioningBy;

import dev.readproof.catalog.Catalog;
import dev.readproof.catalog.Overview;
import dev.readproof.catalog.TableListing;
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
import java.util.stream.Collectors;

/** {@code schema_overview}: the database at a glance, and what looks unhealthy. */
final class SchemaOverview implements Tool {
  /** So many subjects of a warning come before the tables; the rest come last. */
  private static final int FIRST_SUBJECTS = 20;

  @Override
  public ToolSpec spec() {
    return ToolSpec.of(
        "schema_overview",
        Access.CATALOG,
        "Start here: schemas, tables, views, enums, extensions, and health warnings such as"
            + " missing primary keys or unindexed foreign keys.",
        Parameter.optional("schema", "string", null),
        PagedReply.OFFSET);
  }

  @Override
  public Reply call(Call call) {
    Catalog catalog = new Catalog(call.catalog());
    Overview overview = catalog.overview(call.arguments().optionalString("schema"));
    if (OverviewSummary.suits(overview) && call.arguments().count("offset") == 0) {
      Reply summary =
          new OverviewSummary(overview, schemas(overview), catalog.notes())
              .reply(call.limits().maxBytes());
      if (summary != null) {
        return summary;
      }
    }
    List<Object> warnings = new ArrayList<>();
    List<Object> more = new ArrayList<>();
    for (Overview.Warning warning : overview.warnings()) {
      List<String> on = warning.on();
      List<String> first = on.subList(0, Math.min(on.size(), FIRST_SUBJECTS));
      warnings.add(Json.object("rule", warning.rule(), "count", on.size(), "on", first));
      if (on.size() > first.size()) {
        more.add(Json.object("rule", warning.rule(), "on", on.subList(first.size(), on.size())));
      }
    }
    return new PagedReply(Json.object(), catalog.notes())
        .addAlways("schemas", schemas(overview))
        .add("extensions", overview.extensions())
        .add("warnings", warnings)
        .addAlways("tables", ListTables.entries(overview.listing(), entry -> !isView(entry)))
        .add("views", ListTables.entries(overview.listing(), SchemaOverview::isView))
        .add(
            "enums",
            overview.enums().stream()
                .map(type -> Json.object("name", type.name(), "values", type.values()))
                .toList())
        .add("more_warnings", more)
        .reply(call);
  }

  private static List<Map<String, Object>> schemas(Overview overview) {
    Map<String, Map<Boolean, Long>> counts =
        overview.listing().relations().stream()
            .collect(
                Collectors.groupingBy(
                    TableListing.Entry::schema,
                    partitioningBy(SchemaOverview::isView, counting())));
    List<Map<String, Object>> schemas = new ArrayList<>();
    for (Overview.Schema schema : overview.schemas()) {
      Map<Boolean, Long> count = counts.getOrDefault(schema.name(), Map.of(false, 0L, true, 0L));
      schemas.add(
          Json.object(
              "name", schema.name(),
              "tables", count.get(false),
              "views", count.get(true),
              "comment", BriefValues.excerpt(schema.comment())));
    }
    return schemas;
  }

  static boolean isView(TableListing.Entry entry) {
    return entry.kind().endsWith("view");
  }
}
