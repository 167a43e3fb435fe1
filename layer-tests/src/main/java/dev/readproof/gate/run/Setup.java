package dev.readproof.gate.run;

import dev.readproof.gate.client.McpClient;
import dev.readproof.gate.client.ProcessTransport;
import dev.readproof.gate.client.Transport;
import dev.readproof.gate.testdb.DisposablePostgres;
import dev.readproof.gate.testdb.PostgresSource;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;

/**
 * What a run stands on.
 *
 * @param home the folder that holds {@code fixtures} and {@code roles}
 * @param jar Readproof's server
 */
public record Setup(
    PostgresSource postgres, Path home, Path jar, Route route, Transport.Opener transport) {
  public static final int REPLY_SECONDS = 20;

  /** How the server reaches the disposable database. Two threads may ask, about two clusters. */
  @FunctionalInterface
  public interface Route {
    String url(DisposablePostgres postgres, String login, String database);
  }

  /** This installation's server, on stdio, connected straight to the database. */
  public static Setup standard(PostgresSource postgres) {
    Path home = installedHome();
    String jar = System.getProperty("readproof.jar", home + "/server/target/readproof.jar");
    return new Setup(
        postgres,
        home,
        Path.of(jar),
        DisposablePostgres::url,
        ProcessTransport.opener(Duration.ofSeconds(REPLY_SECONDS)));
  }

  public static Path installedHome() {
    return Path.of(
        Objects.requireNonNull(
            System.getProperty("readproof.home"), "The launcher sets readproof.home."));
  }

  /** A client of the server, which starts at the first call with only {@code layers} on. */
  public McpClient server(List<String> layers, String url, String... options) {
    return new McpClient(transport, () -> Commands.serve(jar, layers, url, List.of(options)));
  }

  public Setup withHome(Path home) {
    return new Setup(postgres, home, jar, route, transport);
  }

  public Setup withJar(Path jar) {
    return new Setup(postgres, home, jar, route, transport);
  }

  public Setup withRoute(Route route) {
    return new Setup(postgres, home, jar, route, transport);
  }

  public Setup withTransport(Transport.Opener transport) {
    return new Setup(postgres, home, jar, route, transport);
  }
}
