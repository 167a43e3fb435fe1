package dev.readproof.catalog;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The foreign keys of {@code table} or, when there is a table {@code to} join to, of all tables.
 *
 * @param keyColumns what to guess from; empty unless one of those tables has no key at all
 */
public record ForeignKeys(
    String table, @Nullable String to, List<ForeignKey> declared, List<KeyColumn> keyColumns) {

  /**
   * A column that is its table's whole primary key, or is named like a key.
   *
   * @param category the same for types that can be compared
   */
  public record KeyColumn(
      String table,
      String tableName,
      long schema,
      String name,
      String sqlName,
      String category,
      boolean primary) {}
}
