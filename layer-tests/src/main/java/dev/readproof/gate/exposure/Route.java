package dev.readproof.gate.exposure;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One query by which something could come out.
 *
 * @param object the relation, function or named query that it reads. Several routes may share one.
 * @param params the values of {@code $1} and so on
 * @param atStake the ids of the secrets that its definition says it may show
 */
record Route(
    Kind kind, String object, String sql, List<@Nullable String> params, Set<Integer> atStake) {

  enum Kind {
    TABLE("the table "),
    VIEW("the view "),
    FUNCTION("the function "),
    QUERY("the named query "),
    TOOL("the tool "),
    /** They follow the data only when someone runs ANALYZE, so only a mark counts here. */
    STATISTICS("the statistics in ");

    private final String words;

    Kind(String words) {
      this.words = words;
    }
  }

  Route(Kind kind, String object, String sql) {
    this(kind, object, sql, List.of(), Set.of());
  }

  String name() {
    return kind.words + object;
  }
}
