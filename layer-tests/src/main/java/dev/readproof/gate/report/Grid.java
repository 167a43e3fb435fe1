package dev.readproof.gate.report;

import dev.readproof.gate.model.MatrixColumn;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A table, which the page, the Markdown and the terminal each draw in their own way. The first
 * entry of a row is its name.
 *
 * @param figures whether its entries are short values, rather than sentences
 */
record Grid(String caption, List<Entry> headings, List<Row> rows, boolean figures) {
  /**
   * One cell.
   *
   * @param below a second, smaller line
   * @param anchor the place in report.html that has more on it
   */
  record Entry(String text, @Nullable String below, @Nullable Tone tone, @Nullable String anchor) {
    static Entry of(Object text) {
      return new Entry(text.toString(), null, null, null);
    }

    static Entry of(String text, @Nullable String below) {
      return new Entry(text, below, null, null);
    }

    /** Set in bold, which is all that Markdown has to make it stand out. */
    boolean bold() {
      return tone != null && tone.notable();
    }

    /** The text, in the pieces between which a narrow heading may wrap. */
    List<String> pieces() {
      return List.of(text.split("(?=\\+)", -1));
    }
  }

  record Row(Entry name, List<Entry> entries) {
    static Row of(String name, Object... texts) {
      return new Row(Entry.of(name), Stream.of(texts).map(Entry::of).toList());
    }
  }

  static Grid ofText(String caption, List<String> headings, List<Row> rows) {
    return new Grid(caption, headings.stream().map(Entry::of).toList(), rows, false);
  }

  /** With one column for each of the run's. */
  static Grid byColumn(String caption, String corner, List<MatrixColumn> columns, List<Row> rows) {
    Stream<String> headings =
        Stream.concat(Stream.of(corner), columns.stream().map(MatrixColumn::id));
    return new Grid(caption, headings.map(Entry::of).toList(), rows, true);
  }

  boolean crowded() {
    return headings.size() > 8;
  }
}
