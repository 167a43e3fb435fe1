package dev.readproof.tools.profile;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.readproof.json.Json;
import dev.readproof.postgres.Row;
import dev.readproof.text.Excerpt;
import dev.readproof.tools.profile.TableFacts.Kind;
import dev.readproof.tools.profile.TableFacts.TypedColumn;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a sample shows of one column. */
final class ColumnProfile {
  private static final int EXAMPLES = 3;

  /** A JSON column shows this many paths for each value that another column shows. */
  private static final int PATHS_PER_VALUE = 4;

  private final TypedColumn column;
  private final int index;
  private final Sample sample;
  private final JsonShape shape = new JsonShape();

  /** Commonest first. A long value counts by its start, which others may share. */
  private final List<Map.Entry<String, Integer>> counts;

  private int nulls;
  private int unread;

  ColumnProfile(TypedColumn column, int index, Sample sample) {
    this.column = column;
    this.index = index;
    this.sample = sample;
    Map<String, Integer> byValue = new HashMap<>();
    for (Row row : sample.rows()) {
      byte[] marked = row.bytes(SampleQuery.FIRST_COLUMN + index);
      if (marked == null) {
        nulls++;
      } else if (marked.length == 0) {
        unread++;
      } else {
        int mark = SampleQuery.VALUE.length();
        String value = new String(marked, mark, marked.length - mark, UTF_8);
        if (column.kind() == Kind.JSON) {
          shape.add(value);
        } else {
          byValue.merge(value, 1, Integer::sum);
        }
      }
    }
    counts =
        byValue.entrySet().stream()
            .sorted(
                Map.Entry.<String, Integer>comparingByValue()
                    .reversed()
                    .thenComparing(Map.Entry.comparingByKey()))
            .toList();
  }

  /** The column's entry in a reply, with the {@code maxValues} commonest values. */
  Map<String, Object> entry(int maxValues) {
    Map<String, Object> entry = Json.object("name", column.name(), "type", column.type());
    if (sample.rows().isEmpty()) {
      return entry;
    }
    entry.put("null", share(nulls));
    if (column.kind() == Kind.JSON) {
      addShape(entry, PATHS_PER_VALUE * maxValues);
    } else {
      addDistinct(entry);
      addValues(entry, maxValues);
      entry.putAll(Json.object("min", shown(sample.min(index)), "max", shown(sample.max(index))));
    }
    return entry;
  }

  private void addShape(Map<String, Object> entry, int maxPaths) {
    if (unread > 0) {
      entry.put("documents_read", shape.documents());
    }
    entry.put("json", shape.paths(maxPaths));
    if (shape.hasMoreThan(maxPaths)) {
      entry.put("more_paths", true);
    }
  }

  /** A count from some pages says little about the rest, so ANALYZE's estimate stands in. */
  private void addDistinct(Map<String, Object> entry) {
    long seen = counts.size();
    Double estimate = column.distinct();
    Long rows = sample.rowsInAll();
    boolean readWhole = unread == 0 && counts.stream().noneMatch(it -> isLong(it.getKey()));
    if (sample.source() == Sample.Source.ALL_ROWS && readWhole) {
      entry.put("distinct", seen);
    } else if (estimate != null && rows != null) {
      long fromStatistics = Math.round(estimate < 0 ? -estimate * rows : estimate);
      entry.put("distinct_estimate", Math.max(seen, Math.min(fromStatistics, rows)));
    } else {
      entry.put("distinct_at_least", Math.max(seen, Math.min(unread, 1)));
    }
    if (unread > 0) {
      entry.put("too_large", share(unread));
    }
  }

  private void addValues(Map<String, Object> entry, int maxValues) {
    // A short list is given whole, since the one value left out may be the one wanted.
    boolean fewEnough = counts.size() <= 2 * maxValues;
    List<List<Object>> common =
        counts.stream()
            .filter(it -> !isLong(it.getKey()) && (fewEnough || isCommon(it.getValue())))
            .limit(fewEnough ? counts.size() : maxValues)
            .map(it -> List.<Object>of(it.getKey(), share(it.getValue())))
            .toList();
    if (!common.isEmpty()) {
      entry.put("common", common);
    } else if (!counts.isEmpty() && column.kind() != Kind.ORDERED) {
      entry.put(
          "examples",
          counts.stream()
              .limit(Math.min(EXAMPLES, maxValues))
              .map(it -> shown(it.getKey()))
              .toList());
    }
  }

  /** A rare value that fills a few of the sampled pages would look common among them. */
  private boolean isCommon(int count) {
    return count > 1 && count >= sample.rows().size() * (sample.scannedAll() ? 0.001 : 0.02);
  }

  private Object share(int count) {
    return Shares.of(count, sample.rows().size());
  }

  private static boolean isLong(String value) {
    return value.length() > SampleQuery.MAX_CHARACTERS
        && value.codePointCount(0, value.length()) > SampleQuery.MAX_CHARACTERS;
  }

  private static @Nullable String shown(@Nullable String value) {
    return value == null ? null : Excerpt.of(value, SampleQuery.MAX_CHARACTERS);
  }
}
