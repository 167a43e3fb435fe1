package dev.readproof.gate.testdb;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;

/** Where disposable servers come from. Each failure is an exception with one clear message. */
public interface PostgresSource {
  /**
   * Starts a new server.
   *
   * @param settings for postgresql.conf
   * @param environment variables for the server, which gets none of the caller's
   */
  DisposablePostgres start(Map<String, String> settings, Map<String, String> environment);

  default DisposablePostgres start(Map<String, String> settings) {
    return start(settings, Map.of());
  }

  /** The same servers with more settings, such as {@code shared_preload_libraries}. These win. */
  default PostgresSource withSettings(Map<String, String> more) {
    return (settings, environment) -> {
      Map<String, String> all = new LinkedHashMap<>(settings);
      all.putAll(more);
      return start(all, environment);
    };
  }

  /** Binaries that run on this machine, with nothing installed. */
  static PostgresSource embedded(int major) {
    return (settings, environment) ->
        new DisposablePostgres(new EmbeddedHost(PostgresBinaries.of(major), environment), settings);
  }

  /** A new cluster from the installed programs in {@code folder}, which it checks at once. */
  static PostgresSource installed(Path folder) {
    InstalledPostgres installed = new InstalledPostgres(folder);
    return (settings, environment) ->
        new DisposablePostgres(new EmbeddedHost(installed, environment), settings);
  }

  /** An image that works as the official {@code postgres} one does, under Testcontainers. */
  static PostgresSource container(String image) {
    return (settings, environment) ->
        new DisposablePostgres(new ContainerHost(image, environment), settings);
  }
}
