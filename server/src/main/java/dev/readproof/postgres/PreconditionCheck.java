package dev.readproof.postgres;

import dev.readproof.text.Resources;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Confirms a {@link Precondition} on one connection, by a step that stops the pipeline otherwise.
 *
 * <p>The full step works the fact out. In a burst of calls on a database where nothing commits, a
 * far cheaper one confirms only that: then no fact can have changed. When it fails the call starts
 * over, so after a failure it is left alone for a while.
 */
final class PreconditionCheck {
  private static final String FULL = Resources.read(Session.class, "precondition.sql");
  private static final String SHORT = Resources.read(Session.class, "nothing-committed.sql");
  private static final String CHECK_FAILED = "22P02";
  private static final long BURST_NANOS = Duration.ofSeconds(1).toNanos();
  private static final long PAUSE_NANOS = Duration.ofMinutes(1).toNanos();

  private Precondition last = new Precondition("", "");
  private String fullSql = "";

  /** A snapshot under which {@link #last} held, or the empty string. */
  private String heldUnder = "";

  /** Whether any table had row-level security under that snapshot, once that has been asked. */
  private @Nullable Boolean anyRowSecurity;

  private boolean shortCut;
  private long lastCallAt = System.nanoTime() - BURST_NANOS;
  private long pausedUntil = System.nanoTime();

  Step step(Precondition precondition) {
    if (!precondition.sql().equals(last.sql())) {
      fullSql = FULL.replace("{fact}", precondition.sql());
      heldUnder = "";
    } else if (!precondition.expected().equals(last.expected())) {
      heldUnder = "";
    }
    last = precondition;
    long now = System.nanoTime();
    boolean burst = now - lastCallAt < BURST_NANOS && now - pausedUntil >= 0;
    lastCallAt = now;
    shortCut = burst && !heldUnder.isEmpty() && anyRowSecurity != null;
    return shortCut
        ? Step.kept(SHORT, List.of(heldUnder))
        : Step.kept(fullSql, List.of(heldUnder, last.expected(), Boolean.toString(burst)));
  }

  /** The short step with nothing to compare, which serves only to have it prepared. */
  static Step rehearsal() {
    return Step.kept(SHORT, Collections.singletonList(null));
  }

  /** Whether the last step, if it passes, shows that no table has row-level security. */
  boolean rulesOutRowSecurity() {
    return shortCut && Boolean.FALSE.equals(anyRowSecurity);
  }

  /**
   * Takes in the outcome of the last step, which stood at {@code index} in its pipeline.
   *
   * @return false if the pipeline stopped only for want of the full step, and must be sent again
   * @throws Precondition.Changed if the fact has changed
   */
  boolean settle(Results results, int index) {
    SQLException error = results.getException();
    if (results.count() == index && error != null && CHECK_FAILED.equals(error.getSQLState())) {
      heldUnder = "";
      if (!shortCut) {
        throw new Precondition.Changed();
      }
      pausedUntil = System.nanoTime() + PAUSE_NANOS;
      return false;
    }
    if (results.count() > index && !shortCut) {
      String snapshot = results.get(index).text(0);
      String rowSecurity = results.get(index).rows().get(0).text(2);
      heldUnder = hasNothingRunning(snapshot) ? snapshot : "";
      anyRowSecurity = rowSecurity == null ? null : rowSecurity.equals("t");
    }
    return true;
  }

  /** A standby's snapshot does not list running transactions, so it can hide their commits. */
  private static boolean hasNothingRunning(String snapshot) {
    int colon = snapshot.indexOf(':');
    return snapshot.regionMatches(0, snapshot, colon + 1, colon + 1);
  }
}
