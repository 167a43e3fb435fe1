package dev.readproof.tools.rows;

import dev.readproof.sql.SqlText;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * A table's columns, and what can tell its rows apart.
 *
 * @param indexed the columns of the index that suits paging best, if any
 * @param indexIdentifies whether no two rows agree in those columns
 * @param addressable whether the login may read {@code ctid}, and no two rows share one
 */
public record RowLayout(
    List<RowColumn> columns, List<String> indexed, boolean indexIdentifies, boolean addressable) {
  /**
   * Sort keys under which rows tie only if they look the same, so that pages neither overlap nor
   * leave a gap. Values come before {@code ctid}, because an update moves a row.
   */
  List<String> order() {
    Set<String> keys = new LinkedHashSet<>(indexed.stream().map(SqlText::identifier).toList());
    if (indexIdentifies) {
      return List.copyOf(keys);
    }
    List<String> undecided = new ArrayList<>();
    for (RowColumn column : columns) {
      if (column.readable() && column.ordering() != RowColumn.Ordering.NONE) {
        keys.add(column.sql());
      }
      if (column.readable() && column.ordering() != RowColumn.Ordering.EXACT) {
        undecided.add(column.sql());
      }
    }
    if (!undecided.isEmpty()) {
      keys.add(
          addressable
              ? "ctid"
              : "ROW(%s)::pg_catalog.text COLLATE pg_catalog.\"C\""
                  .formatted(String.join(", ", undecided)));
    }
    return List.copyOf(keys);
  }
}
