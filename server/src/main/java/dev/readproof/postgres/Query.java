package dev.readproof.postgres;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * SQL that is not trusted, as it will reach PostgreSQL.
 *
 * @param params text for {@code $1}, {@code $2} and so on; PostgreSQL infers their types
 * @param maxRows how many rows to fetch at most
 */
public record Query(String sql, List<@Nullable String> params, int maxRows) {}
