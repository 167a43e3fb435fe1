package dev.readproof.tools.hints;

import dev.readproof.catalog.CatalogSource;
import dev.readproof.json.Json;
import dev.readproof.text.Resources;
import dev.readproof.tools.hints.QueryOutline.Source;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A table or view that a query names. {@code written} is a name as SQL must spell it. */
record NamedTable(Source source, String written, List<Column> columns, boolean someWithheld) {
  static final int MAX_SOURCES = 100;

  /** A column, and whether this login may read it. */
  public record Column(String name, String written, boolean readable) {}

  /** What the catalog has for the source at {@code index}. */
  public record Found(
      int index, String written, List<Column> columns, @Nullable Boolean columnsWithheld) {}

  /** Those of the query's sources that exist, found as PostgreSQL finds them, in one read. */
  static List<NamedTable> in(QueryOutline query, CatalogSource catalog) {
    List<Source> sources = query.sources().stream().limit(MAX_SOURCES).toList();
    if (sources.isEmpty()) {
      return List.of();
    }
    Object names = sources.stream().map(it -> Arrays.asList(it.schema(), it.name())).toList();
    String sql = Resources.read(NamedTable.class, "named-tables.sql");
    return Json.readList(Found.class, catalog.read(sql, List.of(Json.write(names)))).stream()
        .map(
            found ->
                new NamedTable(
                    sources.get(found.index()),
                    found.written(),
                    found.columns(),
                    Boolean.TRUE.equals(found.columnsWithheld())))
        .toList();
  }

  boolean has(String column) {
    return columns.stream().anyMatch(it -> it.name().equals(column));
  }

  List<String> readable() {
    return columns.stream().filter(Column::readable).map(Column::written).toList();
  }
}
