package dev.readproof.catalog;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The foreign keys of {@code table} or, when there is a table {@code to} join to, of all tables.
 *
 * @param keyColumns what to guess more keys from
 */
public record ForeignKeys(
    String table, @Nullable String to, List<ForeignKey> declared, List<KeyColumn> keyColumns) {

  /**
   * A column that is its table's whole primary key, or is named like a key.
   *
   * @param category the same for types that can be compared
   * @param polymorphic whether a column beside it says which table it refers to, as in Rails
   * @param refersTo with a foreign key on this column alone, the oid of the table whose primary key
   *     that leads to, or 0 for another key
   */
  public record KeyColumn(
      String table,
      String tableName,
      long oid,
      long schema,
      String name,
      String sqlName,
      String category,
      boolean primary,
      boolean notNull,
      boolean polymorphic,
      @Nullable Long refersTo) {}
}
