package dev.readproof.support;

import static org.assertj.core.api.Assertions.assertThat;

import dev.readproof.gate.testdb.DisposablePostgres;
import dev.readproof.gate.testdb.PostgresSource;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The installations that scripts/install-extensions makes, for tests tagged {@code external}. */
public enum Extensions {
  /** PostgreSQL 15 with PostGIS, pgRouting, hll, orafce, pgTAP, HypoPG, pg_cron and pg_partman. */
  DEBIAN(0),
  /** PostgreSQL 18 with pgvector. */
  PGVECTOR(1);

  private static final Map<Extensions, DisposablePostgres> SHARED = new ConcurrentHashMap<>();
  private static List<String> folders;

  /** Which line of the script's output names its folder. */
  private final int line;

  Extensions(int line) {
    this.line = line;
  }

  /** The folder to give {@code --postgres-bin}. */
  public Path programs() {
    return Path.of(folders().get(line));
  }

  /** For a server of the test's own, such as one with {@code shared_preload_libraries}. */
  public PostgresSource source() {
    return PostgresSource.installed(programs());
  }

  /** As {@link TestDatabase#create(String)}, on a server that all tests of this one share. */
  public TestDatabase database(String setupSql) {
    return TestDatabase.create(
        SHARED.computeIfAbsent(this, key -> source().start(Map.of())), setupSql);
  }

  /** The script installs only what is missing. */
  private static synchronized List<String> folders() {
    if (folders == null) {
      Launcher.Outcome script =
          Launcher.run(
              new ProcessBuilder(Launcher.HOME.resolve("scripts/install-extensions").toString()));
      assertThat(script.exit()).as(script.err()).isZero();
      folders = script.out().lines().toList();
    }
    return folders;
  }
}
