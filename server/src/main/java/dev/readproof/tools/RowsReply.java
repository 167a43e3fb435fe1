package dev.readproof.tools;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.readproof.error.Layer;
import dev.readproof.error.Refusal;
import dev.readproof.json.Json;
import dev.readproof.postgres.Limits;
import dev.readproof.postgres.Rows;
import dev.readproof.text.ShortList;
import dev.readproof.text.Utf8;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;

/**
 * Rows as a reply within the byte limit. Rows go whole for as long as they fit; values are
 * shortened only in a row that no reply could hold.
 */
public final class RowsReply {
  /** Longer than any value that is written as a JSON number. */
  private static final int MIN_CUT_BYTES = 32;

  private static final int MAX_NAMES_IN_A_NOTE = 5;

  private record Cut(int row, int column) {}

  /** A buffer from which rows that turn out not to fit can be taken back. */
  private static final class Draft extends ByteArrayOutputStream {
    Draft() {
      super(1024);
    }

    void cutTo(int length) {
      count = length;
    }
  }

  private final Rows rows;
  private final Limits limits;
  private final IntFunction<String> howToGoOn;
  private final List<String> toolNotes;
  private final List<Cut> cuts = new ArrayList<>();

  private RowsReply(Rows rows, Limits limits, IntFunction<String> howToGoOn, List<String> notes) {
    this.rows = rows;
    this.limits = limits;
    this.howToGoOn = howToGoOn;
    this.toolNotes = notes;
  }

  /** The reply; {@code howToGoOn} makes a sentence from the number of rows shown, if not all. */
  public static Reply of(Rows rows, Limits limits, IntFunction<String> howToGoOn, String... notes) {
    RowsReply reply = new RowsReply(rows, limits, howToGoOn, List.of(notes));
    // Escapes and column names can leave too little room even for the first row: then cut more.
    for (int widest = limits.maxBytes(); widest >= MIN_CUT_BYTES; widest /= 2) {
      Reply written = reply.write(widest);
      if (written != null) {
        return written;
      }
    }
    throw new Refusal(
            Layer.LIMIT,
            "reply-too-large",
            "Not even one row of these columns fits in " + limits.maxBytes() + " bytes.")
        .withHint("Select fewer columns.");
  }

  private @Nullable Reply write(int widestWholeRow) {
    cuts.clear();
    ByteBudget budget = new ByteBudget(limits.maxBytes());
    Draft out = new Draft();
    int[] endOfRows = new int[rows.rows().size() + 1];
    int written = 0;
    JsonGenerator json = Json.generator(out);
    writeHead(json);
    endOfRows[0] = out.size() + json.streamWriteOutputBuffered();
    int[] types = new int[rows.columns().size()];
    for (int column = 0; column < types.length; column++) {
      types[column] = rows.columns().get(column).typeOid();
    }
    while (written < rows.rows().size() && budget.fits(endOfRows[written])) {
      writeRow(json, written, types, widestWholeRow);
      endOfRows[++written] = out.size() + json.streamWriteOutputBuffered();
    }
    json.close();

    IntUnaryOperator bytesWith = count -> endOfRows[count] + Utf8.length(tail(count));
    int shown = budget.partsThatFit(written, bytesWith);
    if (shown == 0 && !(rows.rows().isEmpty() && budget.fits(bytesWith.applyAsInt(0)))) {
      return null;
    }
    out.cutTo(endOfRows[shown]);
    out.writeBytes(tail(shown).getBytes(UTF_8));
    return new Reply(out.toString(UTF_8), shown);
  }

  private void writeHead(JsonGenerator json) {
    json.writeStartObject().writeArrayPropertyStart("columns");
    for (Rows.Column column : rows.columns()) {
      json.writeStartObject()
          .writeStringProperty("name", column.name())
          .writeStringProperty("type", column.type())
          .writeEndObject();
    }
    json.writeEndArray().writeArrayPropertyStart("rows");
  }

  private void writeRow(JsonGenerator json, int index, int[] types, int widestWholeRow) {
    Rows.Row row = rows.rows().get(index);
    int longest = Integer.MAX_VALUE;
    if (width(row, longest) > widestWholeRow) {
      longest = widestWholeRow;
      while (longest / 2 >= MIN_CUT_BYTES && width(row, longest) > widestWholeRow / 4) {
        longest /= 2;
      }
    }
    json.writeStartArray();
    for (int column = 0; column < types.length; column++) {
      byte[] text = row.bytes(column);
      if (text == null) {
        json.writeNull();
      } else if (text.length <= longest) {
        JsonValues.write(json, types[column], text);
      } else {
        json.writeString(Utf8.shorten(text, longest));
        cuts.add(new Cut(index, column));
      }
    }
    json.writeEndArray();
  }

  private long width(Rows.Row row, int longestValue) {
    long width = 0;
    for (int column = rows.columns().size() - 1; column >= 0; column--) {
      byte[] text = row.bytes(column);
      width += text == null ? 0 : Math.min(text.length, longestValue);
    }
    return width;
  }

  private String tail(int shown) {
    List<String> notes = new ArrayList<>();
    if (shown < rows.rows().size() || rows.more()) {
      String limit = shown == limits.maxRows() ? shown + " rows" : limits.maxBytes() + " bytes";
      notes.add(
          "Rows after the first "
              + shown
              + " were cut: a reply holds at most "
              + limit
              + ". "
              + howToGoOn.apply(shown));
    }
    Set<String> shortened = new LinkedHashSet<>();
    for (Cut cut : cuts) {
      if (cut.row() < shown) {
        int size = Objects.requireNonNull(rows.rows().get(cut.row()).bytes(cut.column())).length;
        String name = rows.columns().get(cut.column()).name();
        shortened.add(name + " in row " + (cut.row() + 1) + " (" + size + " bytes)");
      }
    }
    if (!shortened.isEmpty()) {
      notes.add(
          "Shortened to text that ends in …: "
              + ShortList.of(List.copyOf(shortened), MAX_NAMES_IN_A_NOTE)
              + ". Read the rest in pieces with substr(value::text, start, length).");
    }
    boolean truncated = !notes.isEmpty();
    if (!rows.rowSecured().isEmpty()) {
      notes.add(
          "This login is subject to row-level security on "
              + ShortList.of(rows.rowSecured(), MAX_NAMES_IN_A_NOTE)
              + ", so rows may be hidden and totals may be partial.");
    }
    notes.addAll(toolNotes);
    return "],\"truncated\":"
        + truncated
        + (notes.isEmpty() ? "}" : ",\"notes\":" + Json.write(notes) + "}");
  }
}
