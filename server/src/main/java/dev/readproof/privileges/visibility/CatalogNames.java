package dev.readproof.privileges.visibility;

import static java.util.stream.Collectors.groupingBy;

import dev.readproof.catalog.BadByteReplacement;
import dev.readproof.catalog.CatalogSource;
import dev.readproof.catalog.Scope.ColumnName;
import dev.readproof.catalog.Scope.Member;
import dev.readproof.json.Json;
import dev.readproof.text.NearMatches;
import dev.readproof.text.Resources;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The names in a database that a policy can mean, and which one each of its names does mean. */
final class CatalogNames {
  private static final String QUERY = Resources.read(CatalogNames.class, "names.sql");

  /** The answer of {@code names.sql}. */
  public record Answer(
      List<String> schemas,
      List<Relation> relations,
      List<Member> functions,
      List<String> columns) {}

  /** Its columns are listed only if the policy may name one of them. */
  public record Relation(String schema, String name, List<String> columns) {}

  private final Answer all;
  private final Map<String, List<Relation>> relationsByKey;

  private CatalogNames(Answer all) {
    this.all = all;
    relationsByKey =
        all.relations().stream().collect(groupingBy(each -> PolicyName.key(each.name())));
  }

  static CatalogNames read(CatalogSource source, LoginPolicy policy) {
    List<String> withColumns =
        Stream.concat(policy.withhold().stream(), policy.reveal().stream())
            .map(column -> table(column).last().text())
            .distinct()
            .toList();
    List<String> params =
        List.of(
            Json.write(withColumns),
            String.valueOf(!policy.functions().isEmpty()),
            String.valueOf(policy.tenant() != null));
    return new CatalogNames(Json.read(Answer.class, source.read(QUERY, params)));
  }

  private static PolicyName table(PolicyName column) {
    if (column.parts().size() < 2) {
      throw column.mistake(
          "A column is written as TABLE.COLUMN or SCHEMA.TABLE.COLUMN, not " + column.text() + ".");
    }
    requireText(column, column.text());
    return column.qualifier();
  }

  /** A name with a bad byte replaced would miss the column that it stands for. */
  private static void requireText(PolicyName column, String names) {
    if (names.contains(BadByteReplacement.MARK)) {
      throw column.mistake("A name here holds a byte that is no character. Rename that object.");
    }
  }

  String schema(PolicyName name) {
    return name.among("schema", all.schemas(), all.schemas(), List::of);
  }

  Member relation(PolicyName name) {
    if (name.parts().size() == 1
        && !relationsByKey.containsKey(name.key())
        && all.schemas().contains(name.text())) {
      throw name.mistake("That is a schema. To read all of it, write " + name.text() + ".*");
    }
    Relation found = find(name);
    return new Member(found.schema(), found.name());
  }

  private Relation find(PolicyName name) {
    return name.among(
        "table",
        relationsByKey.getOrDefault(name.key(), List.of()),
        all.relations(),
        each -> List.of(each.schema(), each.name()));
  }

  Member function(PolicyName name) {
    return name.among(
        "function", all.functions(), all.functions(), each -> List.of(each.schema(), each.name()));
  }

  Set<ColumnName> columns(List<PolicyName> names) {
    Set<ColumnName> columns = new LinkedHashSet<>();
    for (PolicyName name : names) {
      Relation table = find(table(name));
      String what = "column of " + table.schema() + "." + table.name();
      List<String> found =
          name.isWildcard()
              ? table.columns()
              : List.of(name.last().among(what, table.columns(), table.columns(), List::of));
      requireText(name, found.toString());
      found.forEach(column -> columns.add(new ColumnName(table.schema(), table.name(), column)));
    }
    return columns;
  }

  /** Every spelling counts: a table that differs in case must not slip past the tenant rule. */
  List<String> columnsAnywhere(PolicyName name) {
    List<String> found = all.columns().stream().filter(name.text()::equalsIgnoreCase).toList();
    if (found.isEmpty()) {
      List<String> near = NearMatches.of(name.text(), all.columns());
      throw name.mistake(
          "No table has a column named " + name.text() + "." + NearMatches.question(near));
    }
    return found;
  }
}
