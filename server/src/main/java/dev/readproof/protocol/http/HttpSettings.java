package dev.readproof.protocol.http;

import dev.readproof.connection.Loopback;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/**
 * How to listen.
 *
 * @param address the host and port to bind
 * @param tls the server's key, or null for plain HTTP
 * @param tlsByProxy whether a proxy in front ends TLS
 * @param drain how long a shutdown waits for calls in flight
 */
public record HttpSettings(
    URI address,
    Authenticator authenticator,
    @Nullable SSLContext tls,
    boolean tlsByProxy,
    List<String> allowedHosts,
    List<String> allowedOrigins,
    int callsPerSubject,
    Duration drain) {
  public HttpSettings {
    if (!Loopback.isLoopback(address.getHost())) {
      if (tls == null && !tlsByProxy) {
        throw new IllegalArgumentException(
            "Off loopback, tokens and rows need TLS. Give --tls-keystore, or --tls-by-proxy if a"
                + " proxy in front ends TLS.");
      }
      if (allowedHosts.isEmpty() && List.of("0.0.0.0", "[::]").contains(address.getHost())) {
        throw new IllegalArgumentException(
            "Name the host that clients will use, with --allow-host or --public-url.");
      }
    }
    if (callsPerSubject < 1) {
      throw new IllegalArgumentException("--max-calls must be at least 1.");
    }
  }
}
