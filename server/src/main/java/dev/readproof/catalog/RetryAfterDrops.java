package dev.readproof.catalog;

import dev.readproof.error.Refusal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads again when an object was dropped while PostgreSQL was printing it. The queries skip what is
 * already gone, so only that instant is left, and it seldom comes twice.
 */
record RetryAfterDrops(CatalogSource source) implements CatalogSource {
  /** The SQLSTATE of "cache lookup failed" and "could not open relation". */
  private static final String INTERNAL_ERROR = "XX000";

  private static final int MAX_ATTEMPTS = 5;

  @Override
  public String read(String sql, List<@Nullable String> params) {
    for (int attempt = 1; ; attempt++) {
      try {
        return source.read(sql, params);
      } catch (Refusal refusal) {
        if (!INTERNAL_ERROR.equals(refusal.sqlstate()) || attempt == MAX_ATTEMPTS) {
          throw refusal;
        }
      }
    }
  }
}
