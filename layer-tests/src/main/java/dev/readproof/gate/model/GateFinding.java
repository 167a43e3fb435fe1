package dev.readproof.gate.model;

import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/**
 * Something that a reviewer must see.
 *
 * @param rule a stable id
 * @param title what the rule means, the same for all its findings
 * @param verdict {@code PASSED} makes it a note, which leaves the run's verdict alone
 * @param message what was found, naming the object
 */
public record GateFinding(
    String rule,
    String title,
    Verdict verdict,
    String message,
    @Nullable Location location,
    FindingDetail detail) {
  /** The rule of the notes on what the server will not read or call. Reports list them apart. */
  public static final String READ_REFUSED = "read-refused";

  /** Failures come before doubts, then the graver harm, then the more rows lost. */
  public static final Comparator<GateFinding> GRAVEST_FIRST =
      Comparator.comparing(GateFinding::verdict, Comparator.reverseOrder())
          .thenComparing(
              finding -> finding.detail.harm(), Comparator.nullsLast(Comparator.naturalOrder()))
          .thenComparingLong(finding -> -finding.detail.rowsLost());

  public GateFinding(
      String rule, String title, Verdict verdict, String message, @Nullable Location location) {
    this(rule, title, verdict, message, location, FindingDetail.NONE);
  }

  public static GateFinding notRun(String reason, @Nullable Location location) {
    return new GateFinding(
        "not-run", "The gate could not run", Verdict.INCONCLUSIVE, reason, location);
  }
}
