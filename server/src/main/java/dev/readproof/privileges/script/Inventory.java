package dev.readproof.privileges.script;

import dev.readproof.catalog.CatalogSource;
import dev.readproof.json.Json;
import dev.readproof.privileges.Audit;
import dev.readproof.text.Resources;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a database has to grant. {@code database}, {@code role} and each {@code spelled} are as SQL
 * needs them.
 *
 * @param defaultReads where default privileges already let the role read new tables
 */
public record Inventory(
    String database,
    String role,
    boolean roleExists,
    List<Schema> schemas,
    List<String> defaultReads,
    List<Relation> relations) {

  /** A schema, with the roles that are likely to create its next tables. */
  public record Schema(String name, String spelled, List<String> creators) {}

  /** A table or view. With a {@code caution}, it is granted only when asked for by name. */
  public record Relation(
      String schema, String name, String spelled, List<Column> columns, @Nullable String caution) {}

  public record Column(String name, String spelled) {}

  /**
   * The columns of a relation that show a denied one. None means that all may.
   *
   * @param sources what it reads, if it is a view and one of its own columns was denied
   */
  public record Exposure(
      String relation, List<String> columns, List<String> sources, boolean openToPublic) {}

  static Inventory read(CatalogSource source, RoleRequest request) {
    String withColumns = String.valueOf(!request.deniedColumns().isEmpty());
    return Json.read(
        Inventory.class, source.read(query("inventory.sql"), List.of(request.name(), withColumns)));
  }

  List<Exposure> exposures(CatalogSource source, List<String> deniedColumns) {
    if (deniedColumns.isEmpty()) {
      return List.of();
    }
    List<?> wanted = deniedColumns.stream().map(this::located).toList();
    return Json.readList(
        Exposure.class, source.read(query("exposure.sql"), List.of(Json.write(wanted))));
  }

  Schema schema(String typed) {
    return NameArgument.parse(typed).among("schema", schemas, schema -> List.of(schema.name()));
  }

  Relation relation(NameArgument typed) {
    return typed.among("table", relations, relation -> List.of(relation.schema(), relation.name()));
  }

  private Object located(String deniedColumn) {
    NameArgument typed = NameArgument.parse(deniedColumn);
    if (typed.parts().size() < 2) {
      throw new IllegalArgumentException(
          "--deny-column takes TABLE.COLUMN or SCHEMA.TABLE.COLUMN, not " + deniedColumn + ".");
    }
    Relation relation = relation(typed.qualifier());
    Column column =
        typed
            .last()
            .among("column of " + relation.spelled(), relation.columns(), c -> List.of(c.name()));
    ScriptText.spellable(relation.spelled() + "." + column.spelled());
    return Json.object(
        "schema", relation.schema(), "relation", relation.name(), "name", column.name());
  }

  private static String query(String name) {
    return "WITH RECURSIVE\n"
        + Resources.read(Audit.class, "row-security-gaps.sql")
        + Resources.read(Inventory.class, name);
  }
}
