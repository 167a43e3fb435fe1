package dev.readproof.tools.schema;

import dev.readproof.catalog.Catalog;
import dev.readproof.catalog.Dependents;
import dev.readproof.catalog.ForeignKeys;
import dev.readproof.error.Layer;
import dev.readproof.error.Refusal;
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
import java.util.Objects;

/** {@code schema_relations}: a table's keys, paths to another table, or a column's dependents. */
final class SchemaRelations implements Tool {
  private static final String GUESSED =
      "What is marked as a guess comes from names and types alone; no foreign key backs it.";

  @Override
  public ToolSpec spec() {
    return ToolSpec.of(
        "schema_relations",
        Access.CATALOG,
        "A table's foreign keys, out and in. With to: the best JOIN paths to that table. With"
            + " column: what dropping that column would break.",
        Parameter.required("table", "string", null),
        Parameter.optional("to", "string", null),
        Parameter.optional("column", "string", null),
        PagedReply.OFFSET);
  }

  @Override
  public Reply call(Call call) {
    Catalog catalog = new Catalog(call.catalog());
    String table = call.arguments().string("table");
    String to = call.arguments().optionalString("to");
    String column = call.arguments().optionalString("column");
    if (to != null && column != null) {
      throw new Refusal(Layer.INPUT, "invalid-argument", "Give either to or column, not both.");
    }
    if (to != null) {
      return paths(catalog.joins(table, to), catalog.notes()).reply(call);
    }
    if (column != null) {
      PagedReply page = impact(catalog.impact(table, column), catalog.notes());
      if (call.catalog().isScoped()) {
        page.note("Only what the policy opens is listed, so more may depend on the column.");
      }
      return page.reply(call);
    }
    return keys(catalog.keys(table), catalog.notes()).reply(call);
  }

  private static PagedReply keys(ForeignKeys keys, List<String> notes) {
    String table = keys.table();
    TableKeys declared = TableKeys.of(table, keys.declared());
    List<JoinLink> outgoing = new ArrayList<>(declared.outgoing());
    List<JoinLink> incoming = new ArrayList<>(declared.incoming());
    List<JoinLink> guesses = KeyGuesses.of(keys);
    boolean guessed =
        outgoing.addAll(guesses.stream().filter(link -> link.table().equals(table)).toList());
    guessed |=
        incoming.addAll(guesses.stream().filter(link -> link.target().equals(table)).toList());
    PagedReply page =
        new PagedReply(Json.object("table", table), notes)
            .addAlways("references", outgoing.stream().map(link -> entry(link, table)).toList())
            .addAlways("referenced_by", incoming.stream().map(link -> entry(link, table)).toList());
    return guessed ? page.note(GUESSED) : page;
  }

  private static Map<String, Object> entry(JoinLink link, String subject) {
    return Json.object(
        "name", link.name(),
        "table", link.table().equals(subject) ? null : link.table(),
        "columns", link.columns(),
        "target", link.target(),
        "target_columns", link.targetColumns(),
        "clauses", link.clauses().isEmpty() ? null : link.clauses(),
        "comment", link.comment(),
        "one_to_one", BriefValues.ifTrue(link.unique()),
        "period", BriefValues.ifTrue(link.period()),
        "only_on_partitions", link.partitions() == 0 ? null : link.partitions(),
        "guess", BriefValues.ifTrue(link.guess()));
  }

  private static PagedReply paths(ForeignKeys keys, List<String> notes) {
    String to = Objects.requireNonNull(keys.to());
    List<JoinLink> links = new ArrayList<>(JoinLink.of(keys.declared(), List.of(keys.table(), to)));
    links.addAll(KeyGuesses.of(keys));
    List<Map<String, Object>> paths =
        JoinPaths.between(keys.table(), to, links).stream().map(JoinText::of).distinct().toList();
    PagedReply page =
        new PagedReply(Json.object("table", keys.table(), "to", to), notes)
            .addAlways("paths", paths);
    if (paths.isEmpty()) {
      page.note("No chain of foreign keys joins these tables.");
    }
    if (paths.stream().anyMatch(path -> path.containsKey("fans_out_at"))) {
      page.note("Rows multiply at each table in fans_out_at: mind that in counts and sums.");
    }
    if (paths.stream().anyMatch(path -> path.containsKey("shared_parents"))) {
      page.note("The tables on either side of a shared parent are related only by sharing it.");
    }
    return paths.stream().anyMatch(path -> path.containsKey("guess")) ? page.note(GUESSED) : page;
  }

  private static PagedReply impact(Catalog.Impact impact, List<String> notes) {
    Dependents dependents = impact.dependents();
    PagedReply page =
        new PagedReply(Json.object("table", impact.table(), "column", impact.column()), notes)
            .addAlways("blocks_the_drop", names(dependents, false))
            .addAlways("dropped_with_it", names(dependents, true))
            .add("may_break", dependents.mentions().stream().sorted().toList());
    if (dependents.inPartitionKey()) {
      page.note("The column is in a partition key, so it cannot be dropped at all.");
    }
    if (dependents.inherited()) {
      page.note("The column is inherited, so it can be dropped only from the parent.");
    }
    return page.note(
        "CASCADE drops what blocks. Function bodies are matched as text (may_break);"
            + " SQL built at run time or kept in applications is not seen.");
  }

  private static List<String> names(Dependents dependents, boolean silently) {
    return dependents.objects().stream()
        .filter(each -> each.silently() == silently)
        .map(
            each ->
                BriefValues.commented(each.name(), each.comment())
                    + (each.through() == null ? "" : " (through " + each.through() + ")"))
        .sorted()
        .toList();
  }
}
