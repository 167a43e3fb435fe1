package dev.readproof.layers.transaction;

import dev.readproof.json.Json;
import dev.readproof.postgres.Results;
import dev.readproof.postgres.Step;
import dev.readproof.sql.SqlText;
import dev.readproof.text.Resources;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Asks where row-level security applied, so that the reply can say that rows may be hidden. */
final class RowSecurityCheck {
  private static final String AMONG =
      Resources.read(RowSecurityCheck.class, "row-security-among.sql");
  private static final Step BY_LOCKS =
      Step.kept(Resources.read(RowSecurityCheck.class, "row-security-by-locks.sql"));

  private RowSecurityCheck() {}

  /** {@code candidates} is null if the tables that the query can read are not known. */
  static Step step(@Nullable List<Long> candidates) {
    if (candidates == null) {
      return BY_LOCKS;
    }
    return candidates.isEmpty() ? Step.NONE : Step.kept(AMONG, List.of(SqlText.array(candidates)));
  }

  static List<String> tables(Results results, Step step) {
    String names = step == Step.NONE ? null : results.of(step).value(0);
    return names == null ? List.of() : Json.readList(String.class, names);
  }
}
