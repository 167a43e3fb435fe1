package dev.readproof.postgres;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * SQL that is not trusted, as it will reach PostgreSQL.
 *
 * @param params text for {@code $1}, {@code $2} and so on
 * @param maxRows how many rows to fetch at most
 * @param parameterTypes the oids of their types. PostgreSQL infers one that is 0 or left out.
 * @param indexes those to plan it with. They are not trusted either.
 * @param listener hears its rows as they arrive
 */
public record Query(
    String sql,
    List<@Nullable String> params,
    int maxRows,
    List<Integer> parameterTypes,
    @Nullable HypotheticalIndexes indexes,
    @Nullable RowListener listener) {

  public Query(String sql, List<@Nullable String> params, int maxRows) {
    this(sql, params, maxRows, List.of(), null, null);
  }

  public Query heardBy(RowListener other) {
    return new Query(sql, params, maxRows, parameterTypes, indexes, other);
  }

  Query withParams(List<@Nullable String> others) {
    return new Query(sql, others, maxRows, parameterTypes, indexes, listener);
  }
}
