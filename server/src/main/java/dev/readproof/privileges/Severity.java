package dev.readproof.privileges;

import java.util.Locale;

/** How much a finding matters. */
public enum Severity {
  /** The login can change something by its own rights. The server refuses it. */
  ERROR,
  /** It can act with someone else's rights, or read past row-level security. The audit fails. */
  WARNING,
  /** Worth knowing. The audit passes. */
  NOTE;

  public String id() {
    return name().toLowerCase(Locale.ROOT);
  }
}
