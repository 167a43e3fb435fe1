package dev.readproof.postgres;

/**
 * A fact that PostgreSQL confirms just before a query, in the same round trip. The query does not
 * run if the fact has changed.
 *
 * @param sql a trusted SELECT of one text value, which depends on committed catalog rows alone. It
 *     runs under the caller's search_path, so it qualifies every function, operator and type.
 * @param expected the value that it must have
 */
public record Precondition(String sql, String expected) {
  /** The value has changed, and the query did not run. */
  public static final class Changed extends RuntimeException {
    private static final long serialVersionUID = 1L;

    Changed() {
      super(null, null, false, false);
    }
  }
}
