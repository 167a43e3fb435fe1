package dev.readproof.postgres;

import java.time.Duration;

/** The bounds on one call. They are no layer: nothing switches them off. */
public record Limits(int maxRows, int maxBytes, Duration timeout) {
  public static final Limits DEFAULT = new Limits(100, 32_000, Duration.ofSeconds(5));

  /** Below this, not even an error would fit in a reply. */
  private static final int MIN_BYTES = 1_000;

  public Limits {
    if (maxRows < 1 || maxRows > 10_000_000) {
      throw new IllegalArgumentException("The row limit must be from 1 to 10000000.");
    }
    if (maxBytes < MIN_BYTES || maxBytes > 100_000_000) {
      throw new IllegalArgumentException(
          "The byte limit must be from " + MIN_BYTES + " to 100000000.");
    }
    if (timeout.toMillis() < 1 || timeout.toHours() > 24) {
      throw new IllegalArgumentException("The timeout must be from 1ms to 24h.");
    }
  }
}
