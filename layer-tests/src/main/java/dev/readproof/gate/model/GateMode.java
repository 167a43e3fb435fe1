package dev.readproof.gate.model;

import java.util.Locale;

/** What {@code verify} was pointed at. It picks the reports' scope, method and residual risks. */
public enum GateMode {
  /** Readproof's own server, in every combination of its layers. */
  LAYERS,
  /** A team's schema and grants, with only the role to stop writes. */
  SCHEMA,
  /** Any PostgreSQL MCP server, under three logins. */
  SERVER;

  public String id() {
    return name().toLowerCase(Locale.ROOT);
  }
}
