package dev.readproof.postgres;

import java.util.Map;

/**
 * Where and how to connect, in the driver's terms.
 *
 * @param jdbcUrl hosts, ports and database; never a secret, so it may be printed
 * @param properties the driver's properties, the password among them
 * @param failureHint what to try when connecting fails
 */
public record Endpoint(String jdbcUrl, Map<String, String> properties, FailureHint failureHint) {
  /** Poolers refuse this property at login, so it is applied to each transaction instead. */
  static final String SEARCH_PATH = "currentSchema";

  /** Advice that depends on how the settings were written, such as the ways out of verified TLS. */
  public interface FailureHint {
    /** A sentence or two on this failure to connect, or the empty string. */
    String of(String sqlstate, String driverMessage);
  }

  public Endpoint {
    properties = Map.copyOf(properties);
  }

  @Override
  public String toString() {
    return jdbcUrl;
  }
}
