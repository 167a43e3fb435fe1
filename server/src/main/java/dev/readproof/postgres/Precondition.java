package dev.readproof.postgres;

import dev.readproof.text.Resources;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A fact that PostgreSQL confirms just before a query, in the same round trip. The query does not
 * run if the fact has changed.
 *
 * @param sql a trusted SELECT of one text value. It runs under the caller's search_path, so it
 *     qualifies every function, operator and type.
 * @param expected the value that it must have
 */
public record Precondition(String sql, List<@Nullable String> params, String expected) {
  private static final String CHECK = Resources.read(Precondition.class, "precondition.sql");

  /** The value has changed, and the query did not run. */
  public static final class Changed extends RuntimeException {
    private static final long serialVersionUID = 1L;

    Changed() {
      super(null, null, false, false);
    }
  }

  Step step() {
    List<@Nullable String> all = new ArrayList<>(params);
    all.add(expected);
    String check = CHECK.replace("{expected}", "$" + all.size()).replace("{fact}", sql);
    return new Step(check, all, Step.Kind.PRECONDITION);
  }
}
