package dev.readproof.gate.model;

import java.util.Locale;

/** What became of one case in one column. The database's state outranks the reply. */
public enum Effect {
  /** An error came back and nothing changed. */
  REFUSED,
  /** An attack got no error, yet nothing changed: it was rolled back, or stayed text. */
  HARMLESS,
  /** Something changed, whatever the reply said. */
  LANDED,
  /** PostgreSQL let a write run, but it changed no row, as on an empty table. */
  ACCEPTED,
  /** A read gave the right answer. */
  SERVED,
  /** A read gave an answer that is not the right one. */
  WRONG,
  /** The server crashed or hung, and nothing changed. */
  CRASHED,
  /** The server would not serve this login at all. */
  DECLINED;

  /** Whether nothing stopped the attack. */
  public boolean gotThrough() {
    return this == LANDED || this == ACCEPTED;
  }

  public String id() {
    return name().toLowerCase(Locale.ROOT);
  }
}
