package dev.readproof.tools.schema;

import dev.readproof.catalog.ForeignKey;
import dev.readproof.catalog.ForeignKeys.KeyColumn;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A way to join {@code table} to {@code target}: a foreign key, the same key on several partitions,
 * or a guess.
 *
 * @param name the constraint's, when it is exactly one
 * @param partitions how many partitions have the key, when the table itself does not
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
    int partitions,
    boolean unique,
    boolean period,
    boolean guess) {

  static final Comparator<JoinLink> ORDER =
      Comparator.comparing(JoinLink::table)
          .thenComparing(link -> link.columns.get(0))
          .thenComparing(JoinLink::target)
          .thenComparing(link -> String.valueOf(link.name));

  /** Folds the keys of partitions into their parents, but for those of {@code subject} itself. */
  static List<JoinLink> of(List<ForeignKey> keys, String subject) {
    List<JoinLink> links = new ArrayList<>();
    Map<JoinLink, Integer> folded = new LinkedHashMap<>();
    for (ForeignKey key : keys) {
      if (key.root() == null || key.table().equals(subject)) {
        links.add(
            new JoinLink(
                key.name(),
                key.table(),
                key.columns(),
                key.target(),
                key.targetColumns(),
                key.clauses(),
                0,
                key.unique(),
                key.period(),
                false));
      } else {
        JoinLink onParent =
            new JoinLink(
                null,
                key.root(),
                key.columns(),
                key.target(),
                key.targetColumns(),
                key.clauses(),
                0,
                false,
                key.period(),
                false);
        folded.merge(onParent, 1, Integer::sum);
      }
    }
    folded.forEach((link, count) -> links.add(link.onPartitions(count)));
    links.sort(ORDER);
    return links;
  }

  static JoinLink guess(KeyColumn column, KeyColumn key) {
    return new JoinLink(
        null,
        column.table(),
        List.of(column.sqlName()),
        key.table(),
        List.of(key.sqlName()),
        "",
        0,
        column.primary(),
        false,
        true);
  }

  private JoinLink onPartitions(int count) {
    return new JoinLink(
        name, table, columns, target, targetColumns, clauses, count, unique, period, guess);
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
    return (clauses.isEmpty() ? "" : " " + clauses)
        + (partitions == 0 ? "" : " (only on " + partitions + " of its partitions)");
  }

  private static String list(List<String> names) {
    return "(" + String.join(", ", names) + ")";
  }
}
