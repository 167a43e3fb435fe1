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
 * A socket that bounds the time for each answer, meaning all that is read after a write. The
 * driver's own limit restarts whenever a byte arrives. It also carries a login in clear text
 * through {@link PlainLogin}.
 */
final class BoundedSocket extends Socket {
  private final PlainLogin login = new PlainLogin();
  private final int connectMillis;
  private boolean answerBegun;
  private long askedAt = System.nanoTime();

  BoundedSocket(int connectMillis) {
    this.connectMillis = connectMillis;
  }

  /** The driver shares one timeout among all hosts, so a dead first one would leave none. */
  @Override
  public void connect(SocketAddress host, int remainingMillis) throws IOException {
    super.connect(host, connectMillis);
  }

  @Override
  public InputStream getInputStream() throws IOException {
    return login.input(
        new FilterInputStream(super.getInputStream()) {
          @Override
          public int read(byte[] buffer, int offset, int length) throws IOException {
            if (answerBegun && isOverdue()) {
              throw new SocketTimeoutException("Read timed out");
            }
            answerBegun = true;
            return in.read(buffer, offset, length);
          }
        });
  }

  private boolean isOverdue() throws IOException {
    int timeoutMillis = getSoTimeout();
    return timeoutMillis > 0 && (System.nanoTime() - askedAt) / 1_000_000 > timeoutMillis;
  }

  @Override
  public OutputStream getOutputStream() throws IOException {
    return login.output(
        new FilterOutputStream(super.getOutputStream()) {
          @Override
          public void write(byte[] buffer, int offset, int length) throws IOException {
            out.write(buffer, offset, length);
            answerBegun = false;
            askedAt = System.nanoTime();
          }
        });
  }
}
