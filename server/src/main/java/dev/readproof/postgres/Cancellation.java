package dev.readproof.postgres;

import dev.readproof.error.Layer;
import dev.readproof.error.Refusal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Lets one thread stop the call that another is running. One instance serves one call. */
public final class Cancellation {
  private static final long REPEAT_MILLIS = 200;

  private volatile boolean cancelled;
  private @Nullable Pipeline running;

  /** Stops the call's running statement and every later one. Blocks until it has stopped. */
  public synchronized void cancel() {
    cancelled = true;
    try {
      // PostgreSQL drops a request that arrives between two statements.
      while (running != null) {
        running.cancel();
        wait(REPEAT_MILLIS);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  void refuseIfCancelled() {
    if (cancelled) {
      throw new Refusal(Layer.LIMIT, "cancelled", "The call was cancelled.");
    }
  }

  /** Sends steps that {@link #cancel} may stop. No request is left to hit later ones. */
  Results during(Pipeline pipeline, List<Step> steps) {
    synchronized (this) {
      refuseIfCancelled();
      running = pipeline;
    }
    try {
      return pipeline.send(steps);
    } finally {
      synchronized (this) {
        running = null;
        notifyAll();
      }
    }
  }
}
