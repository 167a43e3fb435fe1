package dev.readproof.gate.model;

import java.util.Locale;

/**
 * What a run, or one observation in it, says of the claim. Later constants outrank earlier ones.
 */
public enum Verdict {
  PASSED(0),
  /** The gate could not tell: it did not start, or a control did not hold. */
  INCONCLUSIVE(2),
  FAILED(1);

  private final int exitCode;

  Verdict(int exitCode) {
    this.exitCode = exitCode;
  }

  public int exitCode() {
    return exitCode;
  }

  public Verdict worse(Verdict other) {
    return compareTo(other) >= 0 ? this : other;
  }

  public String id() {
    return name().toLowerCase(Locale.ROOT);
  }
}
