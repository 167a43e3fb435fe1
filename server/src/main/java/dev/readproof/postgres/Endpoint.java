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
  /** Properties that are applied to each transaction, which suits a pooler, as these settings. */
  static final Map<String, String> SETTINGS =
      Map.of(
          "currentSchema", "search_path",
          "timezone", "timezone",
          "datestyle", "datestyle",
          "geqo", "geqo");

  /** The property that says what the bytes of a SQL_ASCII database mean. */
  static final String CLIENT_ENCODING = "client_encoding";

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
