package dev.readproof.tools.explain;

import dev.readproof.tools.explain.ColumnCondition.Kind;
import dev.readproof.tools.explain.ScannedTables.Index;
import dev.readproof.tools.explain.ScannedTables.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The index that would spare a scan its work.
 *
 * @param remark a sentence after a space, or nothing
 * @param fix the SQL that makes the index, unless it exists or none would help
 */
record IndexAdvice(String remark, @Nullable String fix) {
  private static final IndexAdvice NONE = new IndexAdvice("", null);
  private static final int MAX_KEYS = 3;

  static IndexAdvice forFilter(PlanNode scan, Table table) {
    List<String> conditions = conditions(scan);
    IndexAdvice advice = forAll(conditions, scan, table);
    if (!advice.equals(NONE) || conditions.size() != 1) {
      return advice;
    }
    // An OR can use indexes only if each of its branches can.
    List<IndexAdvice> branches =
        PlanExpressions.split(conditions.get(0), "OR").stream()
            .map(branch -> forAll(PlanExpressions.split(branch, "AND"), scan, table))
            .toList();
    String fixes =
        branches.stream()
            .map(IndexAdvice::fix)
            .filter(Objects::nonNull)
            .distinct()
            .collect(Collectors.joining(" "));
    String remarks =
        branches.stream().map(IndexAdvice::remark).distinct().collect(Collectors.joining());
    return branches.contains(NONE) || (fixes + remarks).isEmpty()
        ? NONE
        : new IndexAdvice(
            " Each branch of the OR needs an index." + remarks, fixes.isEmpty() ? null : fixes);
  }

  /** A policy or a security barrier lets only a LEAKPROOF comparison use an index. */
  static IndexAdvice forLeakproofFilter(PlanNode scan, Table table) {
    List<String> leakproof = new ArrayList<>();
    for (String condition : conditions(scan)) {
      ColumnCondition test = ColumnCondition.of(condition, scan.text("Alias"), table);
      if (test != null && test.isLeakproof(table)) {
        leakproof.add(condition);
      }
    }
    return forAll(leakproof, scan, table);
  }

  /** An index that yields the scan's rows in the order of {@code sortKeys}. */
  static IndexAdvice forOrder(TableInput input, List<?> sortKeys) {
    PlanNode scan = input.scan();
    Table table = input.table();
    List<String> keys =
        new ArrayList<>(keys(comparisons(conditions(scan), scan.text("Alias"), table), Kind.EQUAL));
    for (Object sortKey : sortKeys) {
      List<String> columns = PlanExpressions.columns(sortKey.toString(), input.alias());
      String key = PlanExpressions.unqualified(sortKey.toString(), input.alias());
      if (columns.size() != 1
          || !PlanExpressions.masked(key)
              .matches(PlanExpressions.NAME + "( DESC)?( NULLS (FIRST|LAST))?")
          || !table.columnTypes().containsKey(columns.get(0))) {
        return NONE;
      }
      // An index is read backwards as easily as forwards.
      keys.add(sortKeys.size() == 1 ? key.replaceFirst(" DESC$", "") : key);
    }
    return index(table, "btree", keys, 0, "");
  }

  /** An index on the input's side of a join's equalities. */
  static IndexAdvice forJoin(TableInput input, String condition) {
    List<String> keys =
        keys(
            comparisons(PlanExpressions.split(condition, "AND"), input.alias(), input.table()),
            Kind.EQUAL);
    return keys.isEmpty() ? NONE : index(input.table(), "btree", keys, keys.size(), "");
  }

  private static List<String> conditions(PlanNode scan) {
    return Stream.of("Index Cond", "Recheck Cond", "Filter")
        .filter(scan::has)
        .flatMap(key -> PlanExpressions.split(scan.text(key), "AND").stream())
        .toList();
  }

  private static List<ColumnCondition> comparisons(
      List<String> conditions, String alias, Table table) {
    return conditions.stream()
        .map(condition -> ColumnCondition.of(condition, alias, table))
        .filter(Objects::nonNull)
        .toList();
  }

  private static IndexAdvice forAll(List<String> conditions, PlanNode scan, Table table) {
    List<ColumnCondition> all = comparisons(conditions, scan.text("Alias"), table);
    List<String> equal = keys(all, Kind.EQUAL);
    // A B-tree narrows by every equality, and then by one range.
    List<String> keys =
        Stream.concat(
                equal.stream(),
                Stream.concat(
                        keys(all, Kind.RANGE).stream().filter(key -> !equal.contains(key)),
                        keys(all, Kind.PREFIX).stream().map(key -> key + " text_pattern_ops"))
                    .limit(1))
            .toList();
    List<IndexAdvice> options = new ArrayList<>();
    if (!keys.isEmpty()) {
      options.add(index(table, "btree", keys, equal.size(), ""));
    }
    for (String key : keys(all, Kind.CONTAINS)) {
      options.add(index(table, "gin", List.of(key), 0, ""));
    }
    for (String key : keys(all, Kind.PATTERN)) {
      String remark = " This pattern needs a trigram index, from the extension pg_trgm.";
      options.add(index(table, "gin", List.of(key + " gin_trgm_ops"), 0, remark));
    }
    IndexAdvice best =
        options.stream()
            .filter(option -> option.fix() != null)
            .findFirst()
            .orElse(options.isEmpty() || !scan.type().equals("Seq Scan") ? NONE : options.get(0));
    for (ColumnCondition comparison : all) {
      if (comparison.kind() == Kind.HIDDEN
          && index(table, "btree", List.of(comparison.key()), 0, "").fix() != null) {
        return new IndexAdvice(
            (" No index on " + comparison.column() + " can serve ")
                + (PlanText.shortened(comparison.key()) + ": compare the bare column instead."),
            best.fix());
      }
    }
    return best;
  }

  private static List<String> keys(List<ColumnCondition> comparisons, Kind kind) {
    return comparisons.stream()
        .filter(comparison -> comparison.kind() == kind)
        .map(ColumnCondition::key)
        .distinct()
        .limit(MAX_KEYS)
        .toList();
  }

  /** The first {@code unordered} keys may stand in any order in an index that exists. */
  private static IndexAdvice index(
      Table table, String method, List<String> keys, int unordered, String remark) {
    for (Index index : table.indexes()) {
      List<String> has = index.keys().stream().map(PlanExpressions::unwrapped).toList();
      List<String> needs = keys.stream().map(PlanExpressions::unwrapped).toList();
      if (index.method().equals(method)
          && has.size() >= needs.size()
          && Set.copyOf(has.subList(0, unordered)).containsAll(needs.subList(0, unordered))
          && has.subList(unordered, needs.size()).equals(needs.subList(unordered, needs.size()))) {
        return new IndexAdvice(
            " The index " + index.name() + " fits, so the planner expected too little from it.",
            null);
      }
    }
    String using = method.equals("btree") ? "" : " USING " + method;
    return new IndexAdvice(
        remark, "CREATE INDEX ON " + table.name() + using + " (" + String.join(", ", keys) + ");");
  }
}
