package dev.readproof.protocol;

import dev.readproof.postgres.Background;
import java.io.IOException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Lets the thread that reads the input also run a call, as waking another adds half to a quick
 * call. If the call turns out not to be quick, a new thread takes over the reading.
 */
final class ReaderRelay {
  private static final long LOOK_EVERY_NANOS = TimeUnit.MILLISECONDS.toNanos(3);
  private static final int IDLE_LOOKS_BEFORE_SLEEP = 30;

  /** Reads and handles input, until it ends or {@link #runHere} returns false. */
  interface Reader {
    /** Returns whether the input has ended. */
    boolean read() throws IOException, InterruptedException;
  }

  private final Reader reader;
  private final AtomicReference<@Nullable Runnable> detour = new AtomicReference<>();
  private volatile @Nullable Thread sleeper;
  private final AtomicLong detours = new AtomicLong();
  private volatile boolean ended;

  ReaderRelay(Reader reader) {
    this.reader = reader;
  }

  /** Sees to it that some thread is reading, until the input ends. */
  void supervise() {
    startReader();
    long seen = 0;
    int idleLooks = 0;
    while (!ended) {
      Runnable running = detour.get();
      long count = detours.get();
      idleLooks = count == seen ? idleLooks + 1 : 0;
      if (running != null && count == seen && detour.compareAndSet(running, null)) {
        startReader();
        // Nothing is left to watch until the slow call ends, or another comes.
        idleLooks = IDLE_LOOKS_BEFORE_SLEEP;
      }
      seen = count;
      if (idleLooks > IDLE_LOOKS_BEFORE_SLEEP) {
        sleeper = Thread.currentThread();
        if (detours.get() == seen && detour.get() == null && !ended) {
          LockSupport.park();
        }
        sleeper = null;
      } else {
        LockSupport.parkNanos(LOOK_EVERY_NANOS);
      }
    }
  }

  /** Runs work on the reading thread, and returns whether that thread is still the reader. */
  boolean runHere(Runnable work) {
    detours.incrementAndGet();
    detour.set(work);
    LockSupport.unpark(sleeper);
    work.run();
    return detour.compareAndSet(work, null);
  }

  private void startReader() {
    Background.start("stdin", this::readUntilRelieved);
  }

  private void readUntilRelieved() {
    boolean over = true;
    try {
      over = reader.read();
    } catch (IOException | InterruptedException brokenInput) {
      // The same as its end.
    } finally {
      if (over) {
        ended = true;
        LockSupport.unpark(sleeper);
      }
    }
  }
}
