package dev.readproof.support;

import static org.assertj.core.api.Assertions.assertThat;

import dev.readproof.gate.testdb.DisposablePostgres;
import dev.readproof.gate.testdb.PostgresSource;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** The installations that scripts/install-extensions makes, for tests tagged {@code external}. */
public enum Extensions {
  /** PostgreSQL 15 with PostGIS, pgRouting, hll, orafce, pgTAP, HypoPG, pg_cron and pg_partman. */
  DEBIAN,
  /** PostgreSQL 18 with pgvector. */
  PGVECTOR;

  private static List<String> folders;

  private DisposablePostgres shared;

  /** The folder to give {@code --postgres-bin}. */
  public Path programs() {
    return Path.of(folders().get(ordinal()));
  }

  /** For a server of the test's own, such as one with {@code shared_preload_libraries}. */
  public PostgresSource source() {
    return PostgresSource.installed(programs());
  }

  /** As {@link TestDatabase#create(String)}, on a server that all tests of this one share. */
  public synchronized TestDatabase database(String setupSql) {
    if (shared == null) {
      shared = source().start(Map.of());
    }
    return TestDatabase.create(shared, setupSql);
  }

  /** The script installs only what is missing, and prints the folders in the constants' order. */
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
