package dev.readproof.tools;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.readproof.json.Json;
import dev.readproof.postgres.Row;
import dev.readproof.text.Utf8;
import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.List;
import tools.jackson.core.JsonGenerator;

/** Rows as a JSON array, which can be ended after any of them. It stops growing at a byte limit. */
final class RowsDraft {
  private static final class Buffer extends ByteArrayOutputStream {
    Buffer() {
      super(1024);
    }

    void copyStart(int length, byte[] target, int offset) {
      System.arraycopy(buf, 0, target, offset, length);
    }
  }

  private final List<Row> rows;
  private final int[] types;
  private final ByteBudget budget;
  private final int longestWhole;
  private final int cutTo;
  private final Buffer out = new Buffer();
  private final JsonGenerator json = Json.generator(out);

  /** For each column, the first row in which it was shortened. */
  private final int[] firstCuts;

  /** By a number of rows, the bytes that they take. */
  private int[] sizes = new int[16];

  private int written;

  /** Values of over {@code longestWhole} bytes are cut to {@code cutTo}. */
  RowsDraft(List<Row> rows, List<Integer> types, ByteBudget budget, int longestWhole, int cutTo) {
    this.rows = rows;
    this.types = new int[types.size()];
    Arrays.setAll(this.types, types::get);
    this.budget = budget;
    this.longestWhole = longestWhole;
    this.cutTo = cutTo;
    firstCuts = new int[types.size()];
    Arrays.fill(firstCuts, Integer.MAX_VALUE);
    json.writeStartArray();
    sizes[0] = size();
  }

  @SuppressWarnings("ReferenceEquality") // Another run of a query may have given equal rows so far.
  boolean isOf(List<Row> others) {
    return rows == others;
  }

  /** Writes the rows that the list has gained, and returns how many the draft holds. */
  int catchUp() {
    while (written < rows.size() && budget.fits(sizes[written])) {
      writeRow(rows.get(written));
      if (++written == sizes.length) {
        sizes = Arrays.copyOf(sizes, 2 * written);
      }
      sizes[written] = size();
    }
    return written;
  }

  private int size() {
    return out.size() + json.streamWriteOutputBuffered();
  }

  private void writeRow(Row row) {
    json.writeStartArray();
    for (int column = 0; column < types.length; column++) {
      int length = row.length(column);
      if (length < 0) {
        json.writeNull();
      } else if (length <= longestWhole && row.isWhole(column)) {
        JsonValues.write(json, types[column], row.buffer(), row.start(column), length);
      } else {
        // What is left of a value that was too large to hold may end inside a character.
        byte[] text = requireNonNull(row.bytes(column));
        json.writeString(Utf8.shorten(text, Math.min(cutTo, length - 4)));
        firstCuts[column] = Math.min(firstCuts[column], written);
      }
    }
    json.writeEndArray();
  }

  int[] firstCuts() {
    return firstCuts;
  }

  /** The size of the array with so many rows, without its closing bracket. */
  int bytesWith(int count) {
    return sizes[count];
  }

  /** Ends the draft, and gives that much of the array between two other texts. */
  String between(byte[] head, int count, byte[] tail) {
    json.close();
    byte[] whole = Arrays.copyOf(head, head.length + sizes[count] + tail.length);
    out.copyStart(sizes[count], whole, head.length);
    System.arraycopy(tail, 0, whole, whole.length - tail.length, tail.length);
    return new String(whole, UTF_8);
  }
}
