package dev.readproof.protocol;

import java.io.IOException;
import java.io.InputStream;

/** Presents a stream one line at a time, each as a stream, so that no line need fit in memory. */
final class LineReader extends InputStream {
  private final InputStream in;
  private final byte[] buffer = new byte[1 << 16];
  private int position;
  private int limit;
  private boolean atEndOfLine = true;

  LineReader(InputStream in) {
    this.in = in;
  }

  /** Moves past what is left of this line. False at the end of input. */
  boolean nextLine() throws IOException {
    while (!atEndOfLine) {
      skip(Long.MAX_VALUE);
    }
    atEndOfLine = false;
    return fill();
  }

  /** Whether some of the next line has already arrived. */
  boolean hasMore() {
    return position < limit;
  }

  @Override
  public int read(byte[] target, int offset, int length) throws IOException {
    if (length == 0) {
      return 0;
    }
    if (atEndOfLine || !fill()) {
      atEndOfLine = true;
      return -1;
    }
    int end = position;
    int most = position + Math.min(length, limit - position);
    while (end < most && !atEndOfLine) {
      atEndOfLine = buffer[end++] == '\n';
    }
    int count = end - position;
    System.arraycopy(buffer, position, target, offset, count);
    position = end;
    return count;
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
  }

  private boolean fill() throws IOException {
    if (position == limit) {
      position = 0;
      limit = Math.max(0, in.read(buffer));
    }
    return position < limit;
  }
}
