package dev.readproof.auditlog;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.readproof.error.Layer;
import dev.readproof.error.Refusal;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileLock;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** The record of calls: one hash-chained JSON line each. Threads and processes may share a file. */
public final class AuditLog implements AutoCloseable {
  /** A file lock belongs to the whole process, so all logs in it take turns. */
  private static final Object TURN = new Object();

  private final Path path;
  private @Nullable LogFile file;
  private boolean closed;

  /** The newest record that this log has seen, in whichever file. */
  private @Nullable ChainLink newest;

  private AuditLog(Path path) {
    this.path = path;
  }

  /**
   * Creates the file, or takes up its chain, and makes it private to its owner.
   *
   * @throws Refusal if the file cannot be written or holds something else
   */
  public static AuditLog open(Path path) {
    AuditLog log = new AuditLog(path.toAbsolutePath());
    try {
      log.write(null);
      return log;
    } catch (IOException | UnsupportedOperationException e) {
      log.close();
      throw unwritable("Cannot use " + path + " as the audit log: " + FileFault.reason(e) + ".");
    }
  }

  /**
   * Hands the call's line to the operating system, where it outlives this process.
   *
   * @throws Refusal if it could not; the call must then return no data
   */
  public void append(CallRecord call) {
    try {
      write(LoggedCall.of(call));
    } catch (IOException e) {
      throw unwritable("The audit log cannot be written: " + FileFault.reason(e) + ".")
          .withHint("No call is answered until whoever runs this server has fixed that.");
    }
  }

  /** Finds the file that the path names now, and adds a line to it unless there are no members. */
  private void write(@Nullable String members) throws IOException {
    synchronized (TURN) {
      for (int attempt = 0; attempt < 5 && !closed; attempt++) {
        LogFile open = file == null ? new LogFile(path) : file;
        file = open;
        boolean keep = false;
        try (FileLock unused = open.lock()) {
          boolean current = open.isCurrent();
          // Read in a rotated file too, since another process may have written its last line.
          LogTail tail = open.tail();
          ChainLink last = lastIn(tail);
          newest = last == null ? newest : last;
          if (current) {
            open.makePrivate();
            if (members != null) {
              extend(open, tail, last, members);
            }
            keep = true;
            return;
          }
        } finally {
          if (!keep) {
            release();
          }
        }
      }
      throw new IOException(closed ? "it is closed" : "it keeps being replaced");
    }
  }

  /** If lines were taken from the file's end, the chain goes on from them, so the gap shows. */
  private @Nullable ChainLink lastIn(LogTail tail) {
    ChainLink last = tail.last();
    return last != null
            && newest != null
            && last.log().equals(newest.log())
            && last.seq() <= newest.seq()
        ? newest
        : last;
  }

  private void extend(LogFile open, LogTail tail, @Nullable ChainLink last, String members)
      throws IOException {
    String log =
        last == null
            ? HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong())
            : last.log();
    long seq = last == null ? 1 : last.seq() + 1;
    String prev = newest == null ? ChainLink.NOTHING : newest.hash();
    String line = ChainLink.line(log, seq, tail.torn(), members, prev);
    open.append(((tail.midLine() ? "\n" : "") + line + "\n").getBytes(UTF_8));
    newest = ChainLink.of(line);
  }

  private void release() throws IOException {
    LogFile open = file;
    file = null;
    if (open != null) {
      open.close();
    }
  }

  private static Refusal unwritable(String message) {
    return new Refusal(Layer.LIMIT, "audit-log-unwritable", message);
  }

  @Override
  public void close() {
    synchronized (TURN) {
      closed = true;
      try {
        release();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }
}
