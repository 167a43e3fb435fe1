package dev.readproof.ast;

import static org.assertj.core.api.Assertions.assertThat;

import dev.readproof.connection.PgBouncer;
import dev.readproof.support.TestDatabase;
import dev.readproof.support.TestServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Real libraries under names that no review has seen, declared as harmless as can be. */
class UnreviewedLibrariesTest {
  /** In version 15, isn keeps its mode in a variable that no rollback resets. */
  private static final TestDatabase DATABASE =
      TestDatabase.create(15, "CREATE TABLE t AS SELECT 'ab' AS a");

  static {
    DATABASE.execute(
        """
        CREATE FUNCTION run(text) RETURNS SETOF record IMMUTABLE LANGUAGE c AS '%1$s', 'crosstab';
        CREATE FUNCTION wrapper(text) RETURNS int IMMUTABLE LANGUAGE sql
          AS 'SELECT b FROM run($1) AS r (a int, b int)';
        CREATE FUNCTION remember(bool) RETURNS bool IMMUTABLE LANGUAGE c AS '%2$s', 'accept_weak_input';
        CREATE FUNCTION recall() RETURNS bool STABLE LANGUAGE c AS '%2$s', 'weak_input_status';
        CREATE FUNCTION distance(text, text) RETURNS int IMMUTABLE LANGUAGE c AS '%3$s', 'levenshtein';
        CREATE OPERATOR <~> (FUNCTION = distance, LEFTARG = text, RIGHTARG = text);
        ALTER EXTENSION plpgsql ADD OPERATOR <~> (text, text);
        CREATE OPERATOR ### (FUNCTION = wrapper, RIGHTARG = text)"""
            .formatted(copy("tablefunc"), copy("isn"), copy("fuzzystrmatch")));
  }

  private static Path copy(String library) {
    try {
      String folder = DATABASE.value("SELECT setting FROM pg_config WHERE name = 'PKGLIBDIR'");
      Path copy = DATABASE.postgres().folder().resolve("novel_" + library + ".so");
      return Files.copy(Path.of(folder, library + ".so"), copy);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Test
  void noCallerCanGiveItSql() {
    String lock = "'SELECT 1, 1, 1 FROM pg_advisory_lock(1)'";
    try (Guarded guarded = new Guarded(DATABASE)) {
      for (String sql :
          List.of(
              "SELECT * FROM run(" + lock + ") AS r (a int, b int)",
              "SELECT wrapper(" + lock + ")",
              "SELECT wrapper(a) FROM (SELECT " + lock + "::text) t (a)",
              "SELECT ### " + lock)) {
        assertThat(guarded.outcome(sql)).as(sql).endsWith("-function");
        guarded.unguarded(sql);
        assertThat(guarded.unguarded("SELECT pg_advisory_unlock(1)").rows().get(0).text(0))
            .isEqualTo("t");
      }
    }
  }

  @Test
  void itsComputationsWork() {
    try (TestServer server = TestServer.serve(DATABASE.readerUrl())) {
      assertThat(server.select("SELECT distance('kitten', 'sitting'), a <~> 'b' FROM t").text())
          .contains("[[3,1]]");
    }
  }

  @Test
  void itsStateReachesNoLaterCaller() {
    assertThat(recalled(DATABASE.readerUrl())).isEqualTo("[[false]]");
    assertThat(recalled(DATABASE.readerUrl(), "--disable-layer=transaction"))
        .isEqualTo("[[false]]");
    assertThat(recalled(DATABASE.readerUrl(), "--disable-layer=ast")).isEqualTo("[[true]]");
  }

  @Test
  @Tag("external")
  void norAnyClientOfAPooler() throws Exception {
    try (PgBouncer pooler = new PgBouncer(DATABASE.postgres(), 1, List.of(DATABASE.reader()))) {
      String url = pooler.url(DATABASE.reader(), DATABASE.name());
      assertThat(recalled(url)).isEqualTo("[[false]]");
      assertThat(recalled(url, "--disable-layer=ast")).isEqualTo("[[true]]");
    }
  }

  /** Whether a later call sees what a successful call or a failed one has left. */
  private static String recalled(String url, String... options) {
    List<String> all = new ArrayList<>(List.of(options));
    all.add("--pool-size=1");
    try (TestServer server = TestServer.serve(url, all.toArray(String[]::new))) {
      assertThat(server.select("SELECT remember(true)").isError()).isFalse();
      String afterSuccess = server.select("SELECT recall()").json().get("rows").toString();
      assertThat(server.select("SELECT 1 / (remember(true)::int - 1)").isError()).isTrue();
      assertThat(server.select("SELECT recall()").json().get("rows")).hasToString(afterSuccess);
      return afterSuccess;
    }
  }
}
