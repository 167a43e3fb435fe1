package dev.readproof.protocol.http;

import dev.readproof.protocol.McpService;
import java.io.IOException;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.SecureRequestCustomizer;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.server.handler.CrossOriginHandler;
import org.eclipse.jetty.server.handler.GracefulHandler;
import org.eclipse.jetty.util.ssl.SslContextFactory;
import org.eclipse.jetty.util.thread.QueuedThreadPool;

/** Stateless Streamable HTTP on Jetty. */
public final class HttpTransport {
  private static final int MAX_CALLS = 256;

  /** Threads beyond the calls' own, so that probes and refusals are answered under full load. */
  private static final int SPARE_THREADS = 32;

  private HttpTransport() {}

  /** Serves until the process is told to stop, then lets the calls in flight finish. */
  public static void serve(McpService service, HttpSettings settings)
      throws IOException, InterruptedException {
    Server server = new Server(new QueuedThreadPool(MAX_CALLS + SPARE_THREADS, 4));
    ServerConnector connector = connector(server, settings);
    server.addConnector(connector);
    server.setHandler(new GracefulHandler(handler(service, settings)));
    server.setStopTimeout(settings.drain().toMillis());
    server.setStopAtShutdown(true);
    try {
      server.start();
    } catch (Exception e) {
      throw new IOException(
          e.getMessage() + (e.getCause() == null ? "" : ": " + e.getCause().getMessage()), e);
    }
    System.err.println(
        "readproof: listening on "
            + (settings.tls() == null ? "http://" : "https://")
            + settings.address().getHost()
            + ":"
            + connector.getLocalPort()
            + Router.MCP_PATH);
    server.join();
  }

  private static ServerConnector connector(Server server, HttpSettings settings) {
    HttpConfiguration configuration = new HttpConfiguration();
    configuration.setSendServerVersion(false);
    // Identity providers issue tokens of several kilobytes.
    configuration.setRequestHeaderSize(32 << 10);
    SslContextFactory.Server tls = null;
    if (settings.tls() != null) {
      tls = new SslContextFactory.Server();
      tls.setSslContext(settings.tls());
      // The Host check is ours; Jetty's, against the certificate, would fail a probe by address.
      configuration.addCustomizer(new SecureRequestCustomizer(false));
    }
    ServerConnector connector =
        new ServerConnector(server, tls, new HttpConnectionFactory(configuration));
    connector.setHost(settings.address().getHost());
    connector.setPort(settings.address().getPort());
    connector.setAcceptQueueSize(1024);
    return connector;
  }

  private static Handler handler(McpService service, HttpSettings settings) {
    RequestOrigins origins =
        new RequestOrigins(
            normalised(
                Stream.concat(
                    settings.allowedHosts().stream().map(host -> host.replaceFirst(":\\d+$", "")),
                    Stream.of(settings.address().getHost()))),
            normalised(settings.allowedOrigins().stream()));
    Router router =
        new Router(
            service,
            origins,
            settings.authenticator(),
            new CallsInFlight(settings.callsPerSubject(), MAX_CALLS));
    if (origins.origins().isEmpty()) {
      return router;
    }
    CrossOriginHandler browsers = new CrossOriginHandler();
    browsers.setAllowedOriginPatterns(
        origins.origins().stream().map(Pattern::quote).collect(Collectors.toSet()));
    browsers.setAllowedHeaders(
        Set.of("Authorization", "Content-Type", "MCP-Protocol-Version", "Mcp-Method", "Mcp-Name"));
    browsers.setExposedHeaders(Set.of("WWW-Authenticate"));
    browsers.setHandler(router);
    return browsers;
  }

  private static Set<String> normalised(Stream<String> names) {
    return names
        .map(name -> name.strip().toLowerCase(Locale.ROOT).replaceFirst("/$", ""))
        .collect(Collectors.toUnmodifiableSet());
  }
}
