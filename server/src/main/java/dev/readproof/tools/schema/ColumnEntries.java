package dev.readproof.tools.schema;

import dev.readproof.catalog.Column;
import dev.readproof.catalog.Table;
import dev.readproof.catalog.TypeStep;
import dev.readproof.json.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A table's columns as the tools show them. */
final class ColumnEntries {
  private ColumnEntries() {}

  /** Adds the section {@code columns}, and what to know before naming them in a query. */
  static PagedReply addTo(PagedReply page, Table table) {
    List<Map<String, Object>> entries = new ArrayList<>();
    String quoted = null;
    boolean someClosed = false;
    for (Column column : table.columns()) {
      entries.add(entry(table, column));
      someClosed |= !column.readable();
      if (quoted == null && !column.sqlName().equals(column.name())) {
        quoted = column.sqlName();
      }
    }
    if (table.readable() && someClosed) {
      page.note("This login may not read columns with readable:false, so SELECT * fails.");
    }
    if (quoted != null) {
      page.note("SQL needs double quotes around names such as " + quoted + ".");
    }
    return page.addAlways("columns", entries);
  }

  private static Map<String, Object> entry(Table table, Column column) {
    Map<String, Object> entry =
        Json.object(
            "name", column.name(),
            "type", column.type(),
            "not_null", BriefValues.ifTrue(column.notNull()),
            "default", column.generated() == null ? ShortDefinitions.defaultOf(column) : null,
            "identity", column.identity(),
            "generated", generated(column),
            "collation", column.collation(),
            "domain", domain(column));
    entry.putAll(AllowedValues.of(table, column));
    entry.putAll(
        Json.object(
            "comment", column.comment(),
            "readable", BriefValues.ifFalse(column.readable() || !table.readable()),
            "grants", BriefValues.ifAny(grants(column.grants()))));
    return entry;
  }

  static @Nullable String generated(Column column) {
    return column.generated() == null || column.expression() == null
        ? column.generated()
        : "(" + column.expression() + ") " + column.generated();
  }

  /** What the column's domains come to, in the words of CREATE DOMAIN. */
  static @Nullable String domain(Column column) {
    List<TypeStep> domains = column.domains();
    if (domains.isEmpty()) {
      return null;
    }
    StringBuilder text = new StringBuilder(column.baseType());
    if (domains.stream().anyMatch(TypeStep::notNull)) {
      text.append(" NOT NULL");
    }
    if (domains.get(0).defaultValue() != null) {
      text.append(" DEFAULT ").append(domains.get(0).defaultValue());
    }
    domains.forEach(
        domain -> domain.checks().forEach(check -> text.append(' ').append(text(check))));
    return text.toString();
  }

  static String text(TypeStep.Check check) {
    return BriefValues.commented(check.definition(), check.comment());
  }

  /** One line for each role. */
  static List<String> grants(List<Table.Grant> grants) {
    Map<String, String> lines = new TreeMap<>();
    for (Table.Grant grant : grants) {
      lines.merge(grant.role(), grant.privilege(), (before, next) -> before + ", " + next);
    }
    List<String> texts = new ArrayList<>();
    lines.forEach((role, privileges) -> texts.add(role + ": " + privileges));
    return texts;
  }
}
