package dev.readproof.tools.schema;

import dev.readproof.catalog.ForeignKey;
import dev.readproof.catalog.ForeignKeys.KeyColumn;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A way to join {@code table} to {@code target}: a foreign key, the same key on several partitions,
 * or a guess.
 *
 * @param name the constraint's, when it is exactly one
 * @param partitions how many partitions or children have the key, when the table itself does not
 * @param unique whether a row of the target has at most one row of the table
 * @param period whether the last columns are ranges that overlap, rather than equal values
 */
record JoinLink(
    @Nullable String name,
    String table,
    List<String> columns,
    String target,
    List<String> targetColumns,
    String clauses,
    @Nullable String comment,
    int partitions,
    boolean notNull,
    boolean unique,
    boolean period,
    boolean guess) {

  static final Comparator<JoinLink> ORDER =
      Comparator.comparing(JoinLink::table)
          .thenComparing(link -> link.columns.get(0))
          .thenComparing(JoinLink::target)
          .thenComparing(link -> String.valueOf(link.name));

  /** Folds the keys of partitions and children into their parents, but for the {@code subjects}. */
  static List<JoinLink> of(List<ForeignKey> keys, List<String> subjects) {
    List<JoinLink> links = new ArrayList<>();
    Map<List<Object>, List<ForeignKey>> folded = new LinkedHashMap<>();
    for (ForeignKey key : keys) {
      if (key.root() != null && !subjects.contains(key.table())) {
        folded.computeIfAbsent(shape(key.root(), key), shape -> new ArrayList<>()).add(key);
      }
    }
    for (ForeignKey key : keys) {
      if (key.root() == null || subjects.contains(key.table())) {
        links.add(of(key, key.name(), key.table(), 0));
        // Children do not inherit a key, so each often repeats its parent's.
        folded.remove(shape(key.table(), key));
      }
    }
    for (List<ForeignKey> copies : folded.values()) {
      ForeignKey key =
          copies.stream().filter(copy -> copy.comment() != null).findFirst().orElse(copies.get(0));
      links.add(of(key, null, Objects.requireNonNull(key.root()), copies.size()));
    }
    links.sort(ORDER);
    return links;
  }

  private static List<Object> shape(String table, ForeignKey key) {
    return List.of(table, key.columns(), key.target(), key.targetColumns(), key.clauses());
  }

  private static JoinLink of(ForeignKey key, @Nullable String name, String table, int partitions) {
    return new JoinLink(
        name,
        table,
        key.columns(),
        key.target(),
        key.targetColumns(),
        key.clauses(),
        key.comment(),
        partitions,
        key.notNull(),
        key.unique() && partitions == 0,
        key.period(),
        false);
  }

  static JoinLink guess(KeyColumn column, KeyColumn key) {
    return new JoinLink(
        null,
        column.table(),
        List.of(column.sqlName()),
        key.table(),
        List.of(key.sqlName()),
        "",
        null,
        0,
        column.notNull(),
        column.primary(),
        false,
        true);
  }

  /** Seen from the table. */
  String outgoingText() {
    return list(columns) + " -> " + target + list(targetColumns) + remarks();
  }

  /** Seen from the target. As in SQL, its columns go without saying when they are its key. */
  String incomingText(String subject, List<String> primaryKey) {
    boolean plain = target.equals(subject) && targetColumns.equals(primaryKey);
    return table + list(columns) + (plain ? "" : " -> " + target + list(targetColumns)) + remarks();
  }

  private String remarks() {
    return BriefValues.commented(
        (clauses.isEmpty() ? "" : " " + clauses)
            + (partitions == 0 ? "" : " (only on " + partitions + " of its partitions)"),
        comment);
  }

  private static String list(List<String> names) {
    return "(" + String.join(", ", names) + ")";
  }
}
