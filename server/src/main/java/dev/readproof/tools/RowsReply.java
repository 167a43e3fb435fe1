package dev.readproof.tools;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.readproof.error.Layer;
import dev.readproof.error.Refusal;
import dev.readproof.json.Json;
import dev.readproof.postgres.Limits;
import dev.readproof.postgres.Rows;
import dev.readproof.text.Utf8;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;

/**
 * Rows as a reply within the byte limit. Wide values are shortened as far as it takes for all the
 * rows to fit. Ordinary values stay whole, unless not even one row would fit.
 */
public final class RowsReply {
  /** A longer value is wide: an embedding, a geometry or a document. */
  private static final int WIDE_BYTES = 256;

  /** With less of each wide value than this, fewer rows serve better. */
  private static final int MIN_WIDE_BYTES = 48;

  /** Longer than any value that is written as a JSON number. */
  private static final int MIN_CUT_BYTES = 32;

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
  private final ByteBudget budget;
  private final IntFunction<String> howToGoOn;
  private final RowNotes notes;
  private final List<String> fixedNotes;
  private final int[] types;

  /** For each column, the first row of the latest draft in which it was shortened. */
  private final int[] firstCuts;

  private RowsReply(Rows rows, Limits limits, IntFunction<String> howToGoOn, List<String> more) {
    this.rows = rows;
    this.howToGoOn = howToGoOn;
    budget = new ByteBudget(limits.maxBytes());
    notes = new RowNotes(rows, limits);
    fixedNotes = notes.general();
    fixedNotes.addAll(more);
    types = new int[rows.columns().size()];
    for (int column = 0; column < types.length; column++) {
      types[column] = rows.columns().get(column).typeOid();
    }
    firstCuts = new int[types.length];
  }

  /** The reply; {@code howToGoOn} makes a sentence from the number of rows shown, if not all. */
  public static Reply of(Rows rows, Limits limits, IntFunction<String> howToGoOn, String... notes) {
    Reply reply = new RowsReply(rows, limits, howToGoOn, List.of(notes)).best();
    if (reply == null) {
      throw new Refusal(
              Layer.LIMIT,
              "reply-too-large",
              "Not even one row of these columns fits in " + limits.maxBytes() + " bytes.")
          .withHint("Select fewer columns.");
    }
    return reply;
  }

  private @Nullable Reply best() {
    Reply reply = write(WIDE_BYTES, budget.maxBytes());
    if (hasAllRows(reply)) {
      return reply;
    }
    if (hasAllRows(write(WIDE_BYTES, MIN_WIDE_BYTES))) {
      // Sizes beyond the limit stand for the drafts in which rows are missing.
      int more =
          budget.partsThatFit(
              budget.maxBytes(),
              extra ->
                  hasAllRows(write(WIDE_BYTES, MIN_WIDE_BYTES + extra)) ? 0 : Integer.MAX_VALUE);
      return write(WIDE_BYTES, MIN_WIDE_BYTES + more);
    }
    reply = null;
    for (int longest = WIDE_BYTES; reply == null && longest >= MIN_CUT_BYTES; longest /= 2) {
      reply = write(longest, longest);
    }
    return reply;
  }

  private boolean hasAllRows(@Nullable Reply reply) {
    return reply != null && reply.rows() == rows.rows().size();
  }

  /** As many rows as fit, when values over {@code wide} bytes are cut to {@code longest}. */
  private @Nullable Reply write(int wide, int longest) {
    Arrays.fill(firstCuts, Integer.MAX_VALUE);
    Draft out = new Draft();
    int[] endOfRows = new int[rows.rows().size() + 1];
    int written = 0;
    JsonGenerator json = Json.generator(out);
    writeHead(json);
    endOfRows[0] = out.size() + json.streamWriteOutputBuffered();
    while (written < rows.rows().size() && budget.fits(endOfRows[written])) {
      writeRow(json, written, Math.max(wide, longest), longest);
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

  private void writeRow(JsonGenerator json, int index, int longestWhole, int cutTo) {
    Rows.Row row = rows.rows().get(index);
    json.writeStartArray();
    for (int column = 0; column < types.length; column++) {
      byte[] text = row.bytes(column);
      if (text == null) {
        json.writeNull();
      } else if (text.length <= longestWhole && text.length == row.size(column)) {
        JsonValues.write(json, types[column], text);
      } else {
        // What is left of a value that was too large to hold may end inside a character.
        json.writeString(Utf8.shorten(text, Math.min(cutTo, text.length - 4)));
        firstCuts[column] = Math.min(firstCuts[column], index);
      }
    }
    json.writeEndArray();
  }

  private String tail(int shown) {
    List<String> all = new ArrayList<>();
    if (shown < rows.rows().size() || rows.more()) {
      all.add(notes.rowsCut(shown) + " " + howToGoOn.apply(shown));
    }
    String shortened = notes.valuesShortened(firstCuts, shown);
    if (!shortened.isEmpty()) {
      all.add(shortened);
    }
    boolean truncated = !all.isEmpty();
    all.addAll(fixedNotes);
    return "],\"truncated\":"
        + truncated
        + (all.isEmpty() ? "}" : ",\"notes\":" + Json.write(all) + "}");
  }
}
