package dev.readproof.ast;

import static org.assertj.core.api.Assertions.assertThat;

import dev.readproof.layers.ast.functions.KnownFunctions;
import dev.readproof.sql.Keywords;
import dev.readproof.support.TestDatabase;
import dev.readproof.text.Resources;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the layer assumes about PostgreSQL, checked on each version that it serves. */
class EveryVersionTest {
  @ParameterizedTest
  @ValueSource(ints = {13, 14, 15, 16, 17, 18, 19})
  void holdsOn(int major) {
    TestDatabase database = TestDatabase.create(major, "");
    try (Guarded guarded = new Guarded(database)) {
      everyVolatileBuiltInIsClassified(database);
      keywordsAreTheServers(database);
      noSystemViewReachesARefusedFunction(database);
      database.execute(Resources.read(getClass(), "routes.sql"));
      database.execute("GRANT SELECT ON guarded TO " + database.reader());
      Resources.read(getClass(), "routes.txt").lines().forEach(line -> checkRoute(guarded, line));
      if (major < 19) {
        checkRoute(guarded, "side-effect-function SELECT old_strings()");
      }
      if (major >= 17) {
        checkRoute(guarded, "indirect-function SELECT JSON_QUERY('1', 1)");
      }
    }
  }

  private static List<String> names(TestDatabase database, String select) {
    return List.of(
        database.value("SELECT array_to_string(ARRAY(" + select + "), ' ')").split(" ", -1));
  }

  private static Set<String> refusedBuiltIns() {
    return Keywords.words(Resources.read(Guarded.class, "refused-built-ins.txt").strip());
  }

  private static void everyVolatileBuiltInIsClassified(TestDatabase database) {
    Set<String> classified = new HashSet<>(refusedBuiltIns());
    assertThat(classified).doesNotContainAnyElementsOf(KnownFunctions.HARMLESS_BUILT_INS);
    classified.addAll(KnownFunctions.HARMLESS_BUILT_INS);
    String callable =
        """
        SELECT proname FROM pg_proc
        WHERE provolatile = 'v' AND prorettype <> 'trigger'::regtype
          AND 'internal'::regtype <> ALL (proargtypes)""";
    assertThat(names(database, callable)).hasSizeGreaterThan(100).isSubsetOf(classified);
  }

  /** SYSTEM_USER is reserved only from 16, and reads like a column everywhere. */
  private static void keywordsAreTheServers(TestDatabase database) {
    String keywords =
        "SELECT word FROM pg_get_keywords() WHERE word <> 'system_user' AND catcode = ";
    assertThat(names(database, keywords + "'R'")).hasSameElementsAs(Keywords.RESERVED);
    assertThat(names(database, keywords + "'T'")).hasSameElementsAs(Keywords.FUNCTION_ONLY);
  }

  /** The facts leave system views out on this ground. */
  private static void noSystemViewReachesARefusedFunction(TestDatabase database) {
    String reached =
        """
        SELECT DISTINCT proname
        FROM pg_rewrite, regexp_matches(ev_action::text, ':funcid (\\d+)', 'g') AS found, pg_proc p
        WHERE p.oid = found[1]::oid AND ev_type = '1'""";
    assertThat(names(database, reached))
        .contains("pg_lock_status")
        .doesNotContainAnyElementsOf(refusedBuiltIns());
  }

  /** A line is an outcome and a query. One that is refused must take a lock without the layer. */
  private static void checkRoute(Guarded guarded, String line) {
    String[] parts = line.split(" ", 2);
    assertThat(guarded.outcome(parts[1])).as(line).isEqualTo(parts[0]);
    assertThat(locked(guarded)).as(line).isFalse();
    if (parts[0].endsWith("-function")) {
      guarded.unguarded(parts[1]);
      assertThat(locked(guarded)).as("without the layer: " + line).isTrue();
      guarded.unguarded("SELECT pg_advisory_unlock_all()");
    }
  }

  private static boolean locked(Guarded guarded) {
    String locks = "SELECT 1 FROM pg_locks WHERE locktype = 'advisory' AND pid = pg_backend_pid()";
    return !guarded.unguarded(locks).rows().isEmpty();
  }
}
