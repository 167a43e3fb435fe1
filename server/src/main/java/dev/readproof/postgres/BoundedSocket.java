package dev.readproof.postgres;

import java.io.FilterInputStream;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.Socket;
import java.net.SocketAddress;
import java.net.SocketTimeoutException;

/**
 * A socket that bounds each answer, meaning all that is read after a write, in bytes and in time.
 * The driver's own limits miss error text and notices, and restart whenever a byte arrives.
 */
final class BoundedSocket extends Socket {
  /** The answer passed the byte limit. */
  static final class TooLarge extends IOException {
    private static final long serialVersionUID = 1L;
  }

  private final long maxBytes;
  private final int connectMillis;
  private long bytesRead;
  private long askedAt = System.nanoTime();

  BoundedSocket(long maxBytes, int connectMillis) {
    this.maxBytes = maxBytes;
    this.connectMillis = connectMillis;
  }

  /** The driver shares one timeout among all hosts, so a dead first one would leave none. */
  @Override
  public void connect(SocketAddress host, int remainingMillis) throws IOException {
    super.connect(host, connectMillis);
  }

  @Override
  public InputStream getInputStream() throws IOException {
    return new FilterInputStream(super.getInputStream()) {
      @Override
      public int read(byte[] buffer, int offset, int length) throws IOException {
        // For a huge message the driver doubles its buffer at every read, far ahead of the data.
        if (bytesRead > maxBytes || buffer.length > maxBytes) {
          throw new TooLarge();
        }
        if (bytesRead > 0 && isOverdue()) {
          throw new SocketTimeoutException("Read timed out");
        }
        int count = in.read(buffer, offset, length);
        bytesRead += count;
        return count;
      }
    };
  }

  private boolean isOverdue() throws IOException {
    int timeoutMillis = getSoTimeout();
    return timeoutMillis > 0 && (System.nanoTime() - askedAt) / 1_000_000 > timeoutMillis;
  }

  @Override
  public OutputStream getOutputStream() throws IOException {
    return new FilterOutputStream(super.getOutputStream()) {
      @Override
      public void write(byte[] buffer, int offset, int length) throws IOException {
        out.write(buffer, offset, length);
        bytesRead = 0;
        askedAt = System.nanoTime();
      }
    };
  }
}
