package dev.readproof.privileges.script;

import dev.readproof.catalog.CatalogSource;
import dev.readproof.privileges.script.Inventory.Exposure;
import dev.readproof.privileges.script.Inventory.Relation;
import dev.readproof.privileges.script.Inventory.Schema;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What a request comes to in one database.
 *
 * @param wholeSchemas those asked for as such
 * @param usedSchemas those, and the schemas of single tables
 * @param granted relations to read, whole or in part
 * @param leftOut relations of the whole schemas that were not asked for by name, and need to be
 * @param exposures by the spelled name of the relation
 */
record Selection(
    List<Schema> wholeSchemas,
    List<Schema> usedSchemas,
    List<Relation> granted,
    List<Relation> leftOut,
    Map<String, Exposure> exposures) {

  static Selection of(CatalogSource source, Inventory inventory, RoleRequest request) {
    Map<String, Exposure> exposures = new LinkedHashMap<>();
    Set<String> withheld = new HashSet<>();
    for (Exposure exposure : inventory.exposures(source, request.deniedColumns())) {
      exposures.put(exposure.relation(), exposure);
      if (exposure.columns().isEmpty()) {
        withheld.add(exposure.relation());
      }
    }
    List<Schema> whole = request.schemas().stream().map(inventory::schema).distinct().toList();
    Set<String> wholeNames = new HashSet<>(whole.stream().map(Schema::name).toList());
    Set<String> usedNames = new HashSet<>(wholeNames);
    Set<Relation> named = new HashSet<>();
    for (String table : request.tables()) {
      Relation relation = inventory.relation(NameArgument.parse(table));
      if (withheld.contains(relation.spelled())) {
        throw new IllegalArgumentException(
            relation.spelled() + " may show a denied column, so it cannot be granted.");
      }
      named.add(relation);
      usedNames.add(relation.schema());
    }
    List<Relation> asked =
        inventory.relations().stream()
            .filter(each -> named.contains(each) || wholeNames.contains(each.schema()))
            .filter(each -> !withheld.contains(each.spelled()))
            .toList();
    List<Relation> granted =
        asked.stream().filter(each -> each.caution() == null || named.contains(each)).toList();
    exposures.values().forEach(exposure -> requireClosedSources(exposure, granted));
    return new Selection(
        whole,
        inventory.schemas().stream().filter(each -> usedNames.contains(each.name())).toList(),
        granted,
        asked.stream().filter(each -> each.caution() != null && !named.contains(each)).toList(),
        exposures);
  }

  /** To deny a view's column hides nothing from a login that can read the table behind it. */
  private static void requireClosedSources(Exposure view, List<Relation> granted) {
    for (Relation relation : granted) {
      if (view.sources().contains(relation.spelled())) {
        throw new IllegalArgumentException(
            "%s is a view of %s, which the login would read too. Deny the column there, or grant the view alone with --table."
                .formatted(view.relation(), relation.spelled()));
      }
    }
  }
}
