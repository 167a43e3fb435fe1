package dev.readproof.catalog;

import dev.readproof.json.Json;
import dev.readproof.sql.SqlText;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.regex.Pattern;

/**
 * Writes a scope for {@code scope/query.sql}. Each set is the keys of a JSON object, in which
 * PostgreSQL finds a name by binary search. A schema is a key as {@code quote_ident} spells it, and
 * its members start with its number.
 */
final class ScopeParameter {
  private static final Pattern PLAIN = Pattern.compile("[a-z_][a-z0-9_]*");
  private static final Map<Scope, String> WRITTEN =
      Collections.synchronizedMap(new WeakHashMap<>());

  private final Map<String, Integer> numbers = new HashMap<>();

  private ScopeParameter() {}

  static String of(Scope scope) {
    return WRITTEN.computeIfAbsent(scope, key -> new ScopeParameter().write(key));
  }

  private String write(Scope scope) {
    Set<String> shown = new HashSet<>(scope.schemas());
    scope.relations().forEach(relation -> shown.add(relation.schema()));
    scope.functions().forEach(function -> shown.add(function.schema()));
    List<String> columns =
        scope.withheld().stream()
            .map(column -> member(column.schema(), column.relation() + "." + column.name()))
            .toList();
    return Json.write(
        Json.object(
            "whole", schemas(scope.schemas()),
            "shown", schemas(shown),
            "relations", members(scope.relations()),
            "functions", members(scope.functions()),
            "columns", keys(columns),
            "column_names", keys(scope.withheld().stream().map(Scope.ColumnName::name).toList()),
            "numbers", numbers));
  }

  private Map<String, Boolean> schemas(Set<String> names) {
    names.forEach(this::number);
    return keys(names.stream().flatMap(name -> spellings(name).stream()).toList());
  }

  private Map<String, Boolean> members(Set<Scope.Member> members) {
    return keys(members.stream().map(each -> member(each.schema(), each.name())).toList());
  }

  private String member(String schema, String name) {
    return number(schema) + "." + name;
  }

  private int number(String schema) {
    int number = numbers.getOrDefault(SqlText.identifier(schema), numbers.size());
    spellings(schema).forEach(spelling -> numbers.put(spelling, number));
    return number;
  }

  /** Whether a plain name is quoted depends on the version's keywords. */
  private static List<String> spellings(String schema) {
    String quoted = SqlText.identifier(schema);
    return PLAIN.matcher(schema).matches() ? List.of(schema, quoted) : List.of(quoted);
  }

  private static Map<String, Boolean> keys(Collection<String> names) {
    Map<String, Boolean> keys = new HashMap<>();
    names.forEach(name -> keys.put(name, true));
    return keys;
  }
}
