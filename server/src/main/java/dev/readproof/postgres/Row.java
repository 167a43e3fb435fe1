package dev.readproof.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.postgresql.util.ByteConverter;

/**
 * One row, in the form in which PostgreSQL sends it: each value is its length in four bytes, or -1
 * for NULL, and then its text in UTF-8. Columns count from 0.
 */
public final class Row {
  static final int LENGTH_BYTES = 4;

  private final byte[] buffer;
  private final int[] starts;

  /** The size of each value that was too large to hold, and 0 for the others. */
  private final int @Nullable [] fullSizes;

  Row(byte[] buffer, int columns, int @Nullable [] fullSizes) {
    this.buffer = buffer;
    this.fullSizes = fullSizes;
    starts = new int[columns];
    for (int column = 0, end = 0; column < columns; column++) {
      starts[column] = end + LENGTH_BYTES;
      end = starts[column] + Math.max(length(column), 0);
    }
  }

  public static Row of(List<byte @Nullable []> values) {
    return of(values, null);
  }

  static Row of(List<byte @Nullable []> values, int @Nullable [] fullSizes) {
    int size = values.stream().mapToInt(it -> LENGTH_BYTES + (it == null ? 0 : it.length)).sum();
    ByteBuffer buffer = ByteBuffer.allocate(size);
    for (byte[] value : values) {
      if (value == null) {
        buffer.putInt(-1);
      } else {
        buffer.putInt(value.length).put(value);
      }
    }
    return new Row(buffer.array(), values.size(), fullSizes);
  }

  /** Holds every value. It is no copy, and must not be changed. */
  public byte[] buffer() {
    return buffer;
  }

  public int start(int column) {
    return starts[column];
  }

  /** The bytes of the value that are in the buffer, or -1 for NULL. */
  public int length(int column) {
    return ByteConverter.int4(buffer, starts[column] - LENGTH_BYTES);
  }

  /** False for a value that was too large to hold, of which there is only the start. */
  public boolean isWhole(int column) {
    return fullSizes == null || fullSizes[column] == 0;
  }

  /** The bytes in the whole value. */
  public int size(int column) {
    return fullSizes == null || isWhole(column) ? Math.max(length(column), 0) : fullSizes[column];
  }

  /** A copy of as much of the value as is held, or null for NULL. */
  public byte @Nullable [] bytes(int column) {
    int length = length(column);
    return length < 0 ? null : Arrays.copyOfRange(buffer, starts[column], starts[column] + length);
  }

  /** The whole value. Refuses one that was too large to hold. */
  public @Nullable String text(int column) {
    if (!isWhole(column)) {
      throw Failures.tooLarge();
    }
    int length = length(column);
    return length < 0 ? null : new String(buffer, starts[column], length, UTF_8);
  }
}
