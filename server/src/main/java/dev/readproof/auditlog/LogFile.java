package dev.readproof.auditlog;

import java.io.Closeable;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.channels.FileLock;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;

/**
 * One open file, which is only ever appended to. It uses streams and {@code tryLock}, because
 * interrupting a thread inside any other method of a channel would close the file for all.
 */
final class LogFile implements Closeable {
  private static final Set<PosixFilePermission> PRIVATE =
      PosixFilePermissions.fromString("rw-------");
  private static final Duration LOCK_WAIT = Duration.ofSeconds(5);

  private final Path path;
  private final Object identity;
  private final FileOutputStream writer;
  private final RandomAccessFile reader;

  LogFile(Path path) throws IOException {
    this.path = path;
    try {
      Files.createFile(path, PosixFilePermissions.asFileAttribute(PRIVATE));
    } catch (FileAlreadyExistsException expected) {
      // Its chain goes on.
    }
    PosixFileAttributes attributes = Files.readAttributes(path, PosixFileAttributes.class);
    if (!attributes.isRegularFile()) {
      throw new IOException("it is not a regular file");
    }
    identity = attributes.fileKey();
    writer = new FileOutputStream(path.toFile(), true);
    try {
      reader = new RandomAccessFile(path.toFile(), "r");
    } catch (IOException e) {
      writer.close();
      throw e;
    }
  }

  /** Keeps other processes out. The system releases the lock of a process that is killed. */
  FileLock lock() throws IOException {
    long start = System.nanoTime();
    do {
      FileLock lock = writer.getChannel().tryLock();
      if (lock != null) {
        return lock;
      }
      LockSupport.parkNanos(100_000);
    } while (System.nanoTime() - start < LOCK_WAIT.toNanos());
    throw new IOException("another process has kept it locked for " + LOCK_WAIT.toSeconds() + " s");
  }

  /** Whether the path still names this file, which it does not after a rotation or deletion. */
  boolean isCurrent() throws IOException {
    try {
      return Objects.equals(
          identity, Files.readAttributes(path, PosixFileAttributes.class).fileKey());
    } catch (NoSuchFileException gone) {
      return false;
    }
  }

  void makePrivate() throws IOException {
    if (!Files.getPosixFilePermissions(path).equals(PRIVATE)) {
      Files.setPosixFilePermissions(path, PRIVATE);
    }
  }

  LogTail tail() throws IOException {
    return LogTail.of(reader);
  }

  void append(byte[] bytes) throws IOException {
    writer.write(bytes);
  }

  @Override
  public void close() throws IOException {
    try (writer) {
      reader.close();
    }
  }
}
