package dev.readproof.postgres;

import java.util.List;

/**
 * Hears a query's rows as they arrive, so that work on them overlaps with PostgreSQL's. The query
 * may yet fail or be run again: only the {@link Rows} that it returns may be shown to anyone.
 */
public interface RowListener {
  /**
   * Another row has been added to {@code rows}. Each run of the query has a list of its own.
   *
   * @param types the oids of the columns' types
   */
  void grew(List<Row> rows, List<Integer> types);
}
