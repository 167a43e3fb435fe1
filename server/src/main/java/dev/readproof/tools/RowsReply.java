package dev.readproof.tools;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.readproof.error.Layer;
import dev.readproof.error.Refusal;
import dev.readproof.json.Json;
import dev.readproof.postgres.Limits;
import dev.readproof.postgres.Row;
import dev.readproof.postgres.RowListener;
import dev.readproof.postgres.Rows;
import dev.readproof.text.Utf8;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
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

  /** Writes the first draft, with every value whole, while PostgreSQL is still sending rows. */
  static final class HeadStart implements RowListener {
    private final Limits limits;
    private @Nullable RowsDraft draft;

    HeadStart(Limits limits) {
      this.limits = limits;
    }

    @Override
    public void grew(List<Row> rows, List<Integer> types) {
      draftOf(rows, types).catchUp();
    }

    private RowsDraft draftOf(List<Row> rows, List<Integer> types) {
      if (draft == null || !draft.isOf(rows)) {
        int most = limits.maxBytes();
        draft = new RowsDraft(rows, types, new ByteBudget(most), most, most);
      }
      return draft;
    }

    /** Like {@link RowsReply#of}, for the rows that the query gave in the end. */
    Reply reply(Rows rows, IntFunction<String> howToGoOn, List<String> notes) {
      RowsReply reply = new RowsReply(rows, limits, howToGoOn, notes);
      return reply.best(draftOf(rows.rows(), reply.types));
    }
  }

  private final Rows rows;
  private final ByteBudget budget;
  private final IntFunction<String> howToGoOn;
  private final RowNotes notes;
  private final List<String> fixedNotes;
  private final List<Integer> types = new ArrayList<>();
  private final byte[] head;

  private RowsReply(Rows rows, Limits limits, IntFunction<String> howToGoOn, List<String> more) {
    this.rows = rows;
    this.howToGoOn = howToGoOn;
    budget = new ByteBudget(limits.maxBytes());
    notes = new RowNotes(rows, limits);
    fixedNotes = notes.general();
    fixedNotes.addAll(more);
    rows.columns().forEach(column -> types.add(column.typeOid()));
    head = head(rows.columns());
  }

  /** The reply; {@code howToGoOn} makes a sentence from the number of rows shown, if not all. */
  public static Reply of(Rows rows, Limits limits, IntFunction<String> howToGoOn, String... notes) {
    return new HeadStart(limits).reply(rows, howToGoOn, List.of(notes));
  }

  private Reply best(RowsDraft whole) {
    Reply reply = finish(whole);
    if (!hasAllRows(reply)) {
      reply = shortened();
    }
    if (reply == null) {
      throw new Refusal(
              Layer.LIMIT,
              "reply-too-large",
              "Not even one row of these columns fits in " + budget.maxBytes() + " bytes.")
          .withHint("Select fewer columns.");
    }
    return reply;
  }

  private @Nullable Reply shortened() {
    if (hasAllRows(write(WIDE_BYTES, MIN_WIDE_BYTES))) {
      // Sizes beyond the limit stand for the drafts in which rows are missing.
      int more =
          budget.partsThatFit(
              budget.maxBytes(),
              extra ->
                  hasAllRows(write(WIDE_BYTES, MIN_WIDE_BYTES + extra)) ? 0 : Integer.MAX_VALUE);
      return write(WIDE_BYTES, MIN_WIDE_BYTES + more);
    }
    Reply reply = null;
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
    return finish(new RowsDraft(rows.rows(), types, budget, Math.max(wide, longest), longest));
  }

  private @Nullable Reply finish(RowsDraft draft) {
    IntUnaryOperator bytesWith =
        count -> head.length + draft.bytesWith(count) + Utf8.length(tail(draft, count));
    int shown = budget.partsThatFit(draft.catchUp(), bytesWith);
    if (shown == 0 && !(rows.rows().isEmpty() && budget.fits(bytesWith.applyAsInt(0)))) {
      return null;
    }
    return new Reply(draft.between(head, shown, tail(draft, shown).getBytes(UTF_8)), shown);
  }

  private static byte[] head(List<Rows.Column> columns) {
    ByteArrayOutputStream head = new ByteArrayOutputStream(256);
    head.writeBytes("{\"columns\":".getBytes(UTF_8));
    try (JsonGenerator json = Json.generator(head)) {
      json.writeStartArray();
      for (Rows.Column column : columns) {
        json.writeStartObject()
            .writeStringProperty("name", column.name())
            .writeStringProperty("type", column.type())
            .writeEndObject();
      }
      json.writeEndArray();
    }
    head.writeBytes(",\"rows\":".getBytes(UTF_8));
    return head.toByteArray();
  }

  private String tail(RowsDraft draft, int shown) {
    List<String> all = new ArrayList<>();
    if (shown < rows.rows().size() || rows.more()) {
      all.add(notes.rowsCut(shown) + " " + howToGoOn.apply(shown));
    }
    String shortened = notes.valuesShortened(draft.firstCuts(), shown);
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
