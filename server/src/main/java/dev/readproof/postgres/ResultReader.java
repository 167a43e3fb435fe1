package dev.readproof.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.postgresql.util.ServerErrorMessage;

/** Gathers one step's result in bounded memory, however much PostgreSQL sends. */
final class ResultReader {
  private static final int CLIPPED_VALUE_BYTES = 8 << 10;
  private static final int BYTES_TO_HOLD_A_VALUE = 20;
  private static final int MAX_NOTICES = 5;

  /** The answer to SQL of our own, which is of no use in part, passed the byte limit. */
  static final class TooLarge extends IOException {
    private static final long serialVersionUID = 1L;
  }

  private final Wire wire;
  private final Step step;
  private final List<Integer> parameterTypes = new ArrayList<>();
  private final List<String> names = new ArrayList<>();
  private final List<Integer> types = new ArrayList<>();
  private final List<Row> rows = new ArrayList<>();
  private final Set<String> notices = new LinkedHashSet<>();
  private final boolean isUtf8;
  private boolean isQuery;
  private boolean more;
  private long room;

  ResultReader(Wire wire, Step step, long maxBytes) {
    this.wire = wire;
    this.step = step;
    room = maxBytes;
    isUtf8 = wire.charset.equals(UTF_8);
  }

  void readParameterTypes() throws IOException {
    for (int left = wire.stream.receiveInteger2() & 0xFFFF; left > 0; left--) {
      parameterTypes.add(wire.stream.receiveInteger4());
    }
  }

  void readColumns() throws IOException {
    isQuery = true;
    for (int left = wire.stream.receiveInteger2(); left > 0; left--) {
      names.add(wire.readText());
      wire.skip(6); // The table and column that it comes from.
      types.add(wire.stream.receiveInteger4());
      wire.skip(8); // The type's size and modifier, and the format.
    }
  }

  /** Returns whether the row was wanted. */
  boolean readRow(int length) throws IOException {
    if (!step.isCallers() && length > room) {
      throw new TooLarge();
    }
    if (rows.size() == step.maxRows || room < 0) {
      more = true;
      wire.skip(length);
      return false;
    }
    int columns = wire.stream.receiveInteger2();
    int size = length - 2;
    long cost = size + (long) columns * BYTES_TO_HOLD_A_VALUE;
    if (isUtf8 && cost <= room) {
      rows.add(new Row(wire.stream.receive(size), columns, null));
      room -= cost;
    } else {
      rows.add(readValueByValue(columns));
    }
    RowListener listener = step.listener();
    if (listener != null) {
      listener.grew(rows, types);
    }
    return true;
  }

  /** For a row that must be converted, or whose values may be too large to hold. */
  private Row readValueByValue(int columns) throws IOException {
    List<byte @Nullable []> values = new ArrayList<>(columns);
    int[] fullSizes = new int[columns];
    for (int column = 0; column < columns; column++) {
      int size = wire.stream.receiveInteger4();
      if (size > room && size > CLIPPED_VALUE_BYTES) {
        fullSizes[column] = size;
        values.add(asUtf8(wire.read(size, CLIPPED_VALUE_BYTES)));
      } else {
        values.add(size < 0 ? null : asUtf8(wire.stream.receive(size)));
      }
      room -= Math.max(size, 0) + Row.LENGTH_BYTES + BYTES_TO_HOLD_A_VALUE;
    }
    return Row.of(values, fullSizes);
  }

  private byte[] asUtf8(byte[] text) {
    return isUtf8 ? text : new String(text, wire.charset).getBytes(UTF_8);
  }

  void addNotice(ServerErrorMessage notice) {
    if (notices.size() < MAX_NOTICES) {
      notices.add(
          notice.getSeverity()
              + ": "
              + notice.getMessage()
              + (notice.getDetail() == null ? "" : " Detail: " + notice.getDetail())
              + (notice.getHint() == null ? "" : " Hint: " + notice.getHint()));
    }
  }

  Results.Result result(@Nullable String commandTag) {
    return new Results.Result(
        isQuery ? null : commandTag,
        parameterTypes,
        names,
        types,
        rows,
        more,
        List.copyOf(notices));
  }
}
