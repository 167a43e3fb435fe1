package dev.readproof.tools.profile;

import static java.util.Objects.requireNonNull;

import dev.readproof.postgres.Query;
import dev.readproof.postgres.Row;
import dev.readproof.postgres.Rows;
import dev.readproof.tools.Call;
import dev.readproof.tools.RowNotes;
import dev.readproof.tools.rows.RowTools;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The rows that a profile is made from. They come through the layers, like any query's. */
final class Sample {
  /** Scattered over the table, since rows that lie together are often alike. */
  private static final int PAGES = 500;

  /** Fewer say too little. A row-level policy or bloat has then emptied the sampled pages. */
  private static final int MIN_ROWS = 200;

  /** How the rows were chosen. */
  enum Source {
    ALL_ROWS,
    SAMPLE,
    FIRST_ROWS;

    String id() {
      return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
  }

  private final Rows result;
  private final List<Row> rows = new ArrayList<>();
  private @Nullable Row min;
  private @Nullable Row max;
  private Source source = Source.SAMPLE;
  private @Nullable Long rowsInAll;
  private boolean scannedAll;

  private Sample(Call call, Query query) {
    result = RowTools.run(call, query);
    for (Row row : result.rows()) {
      String tag = row.text(0);
      if (tag == null) {
        rows.add(row);
      } else if (tag.equals(SampleQuery.MIN)) {
        min = row;
      } else {
        max = row;
      }
    }
  }

  static Sample take(Call call, SampleQuery query, @Nullable Long pages) {
    Sample ofPages = pages == null ? null : ofPages(call, query, pages);
    if (ofPages != null && (ofPages.scannedAll || !ofPages.mayBeSmall(query))) {
      return ofPages;
    }
    Sample first = new Sample(call, query.ofFirstRows());
    if (first.scanned() <= query.maxRows()) {
      return first.ofWholeTable();
    }
    first.source = Source.FIRST_ROWS;
    return ofPages == null ? first : ofPages;
  }

  /** Null if the pages held too few rows to tell anything, or more than a call may scan. */
  private static @Nullable Sample ofPages(Call call, SampleQuery query, long pages) {
    BigDecimal percent =
        pages <= PAGES ? null : new BigDecimal(100.0 * PAGES / pages, new MathContext(3));
    Sample sample = new Sample(call, query.ofPages(percent));
    long scanned = sample.scanned();
    if (SampleQuery.wasCut(scanned) || (percent != null && scanned < MIN_ROWS)) {
      return null;
    }
    if (percent == null) {
      return sample.ofWholeTable();
    }
    sample.rowsInAll =
        new BigDecimal(scanned * 100 / percent.doubleValue(), new MathContext(2)).longValue();
    return sample;
  }

  /** A tenant's rows often lie together, so a few full pages can make a small tenant look large. */
  private boolean mayBeSmall(SampleQuery query) {
    return requireNonNull(rowsInAll) <= query.maxRows()
        || (!result.rowSecured().isEmpty() && scanned() < 10L * MIN_ROWS);
  }

  private Sample ofWholeTable() {
    scannedAll = true;
    rowsInAll = scanned();
    source = rows.size() == scanned() ? Source.ALL_ROWS : Source.SAMPLE;
    return this;
  }

  private long scanned() {
    return Long.parseLong(requireNonNull(requireNonNull(min).text(1)));
  }

  Source source() {
    return source;
  }

  List<Row> rows() {
    return rows;
  }

  /** How many rows the login can see, if that is known. It is exact if {@link #scannedAll}. */
  @Nullable Long rowsInAll() {
    return rowsInAll;
  }

  /** Whether the ranges and the count are of every row. */
  boolean scannedAll() {
    return scannedAll;
  }

  @Nullable String min(int column) {
    return requireNonNull(min).text(SampleQuery.FIRST_COLUMN + column);
  }

  @Nullable String max(int column) {
    return requireNonNull(max).text(SampleQuery.FIRST_COLUMN + column);
  }

  Optional<String> rowSecurityNote() {
    return RowNotes.rowSecurity(result);
  }
}
