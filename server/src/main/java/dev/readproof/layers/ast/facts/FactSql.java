package dev.readproof.layers.ast.facts;

import dev.readproof.postgres.Precondition;
import dev.readproof.sql.SqlText;
import dev.readproof.text.Resources;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One statement that answers some lookups, or only sums their versions. Both come from the same
 * text, so they cannot disagree. The keys are parameters, so each statement can stay prepared.
 *
 * <p>A question's file has three parts: the values that make up a row's version, its facts as JSON,
 * and the rows. The sum runs under the caller's search_path, so all but the facts qualify every
 * function, operator and type.
 */
final class FactSql {
  private static final String VERSION = "pg_catalog.hashtextextended(state, 0)";
  private static final Pattern PARTS = Pattern.compile("(?m)^-- (?:version|facts|rows)$");
  private static final Pattern SHARED_PART =
      Pattern.compile("\\{(content|extension|links|value-type)}");
  private static final Pattern COMPARISON = Pattern.compile(" ([=>]) ");
  private static final Comparator<Question<?>> ORDER =
      (one, other) ->
          one.file.equals(other.file)
              ? one.condition.compareTo(other.condition)
              : one.file.compareTo(other.file);

  /** By the questions asked. Real queries ask a few dozen combinations of them. */
  private static final Map<List<Question<?>>, Precondition.Fact> SUMS = new ConcurrentHashMap<>();

  private static final int MAX_SUMS = 1_000;

  /** Every query on a new name needs several of them. */
  private static final Map<String, String> FILES = new ConcurrentHashMap<>();

  /** For each question, its lookups, in the order of their keys in {@link #params}. */
  final Map<Question<?>, List<Lookup>> lookups = new TreeMap<>(ORDER);

  final List<@Nullable String> params = new ArrayList<>();

  FactSql(Collection<Lookup> all) {
    for (Lookup lookup : all) {
      lookups.computeIfAbsent(lookup.question, question -> new ArrayList<>()).add(lookup);
    }
    lookups.forEach(
        (question, asked) -> {
          for (int part = 0; part < question.keyTypes.size(); part++) {
            List<Object> keys = new ArrayList<>(asked.size());
            for (Lookup lookup : asked) {
              keys.add(lookup.key.get(part));
            }
            params.add(SqlText.array(keys));
          }
        });
  }

  /** Yields the sum of the versions, as text. */
  Precondition.Fact sum() {
    if (SUMS.size() > MAX_SUMS) {
      SUMS.clear();
    }
    return SUMS.computeIfAbsent(
        List.copyOf(lookups.keySet()),
        questions ->
            new Precondition.Fact(
                "SELECT pg_catalog.concat(COALESCE(pg_catalog.sum("
                    + VERSION
                    + "), 0)) FROM (\n"
                    + branches(false)
                    + ") AS rows",
                params.size()));
  }

  /** Yields JSON rows: the index of the question, that of the key, the version and the facts. */
  String rows() {
    return ("SELECT coalesce(json_agg(json_build_array(question, place - 1, " + VERSION)
        + "::text, facts::text)), '[]') FROM (\n"
        + branches(true)
        + ") AS rows";
  }

  private String branches(boolean withFacts) {
    StringJoiner union = new StringJoiner("\nUNION ALL\n");
    int index = 0;
    int param = 0;
    for (Question<?> question : lookups.keySet()) {
      StringJoiner arrays = new StringJoiner(", ");
      StringBuilder keys = new StringBuilder();
      for (int part = 0; part < question.keyTypes.size(); part++) {
        // The subquery hides the array's length, or PostgreSQL would plan anew for each call.
        String type = question.keyTypes.get(part);
        arrays.add("pg_catalog.unnest((SELECT $" + ++param + "::pg_catalog." + type + "[]))");
        keys.append("key").append(part + 1).append(", ");
      }
      String[] parts = PARTS.split(resource(question.file), -1);
      union.add(
          ("SELECT " + (withFacts ? index++ + " AS question, place, " : "") + "found.* FROM ")
              + wanted(arrays.toString(), keys.toString(), withFacts)
              + (", LATERAL (\nSELECT pg_catalog.concat_ws(' ', " + keys + parts[1] + ") AS state")
              + (withFacts ? ", " + withParts(parts[2]) + " AS facts" : "")
              + (" FROM " + parts[3] + "WHERE ")
              + COMPARISON.matcher(question.condition).replaceAll(" OPERATOR(pg_catalog.$1) ")
              // This keeps the planner to one probe of the index for each key.
              + " OFFSET 0) AS found");
    }
    return union.toString();
  }

  /** A row for each key. Numbering them takes a store for each array, which the sum spares. */
  private static String wanted(String arrays, String keys, boolean numbered) {
    String rows =
        keys.isEmpty()
            ? "(SELECT 1)"
            : numbered
                ? "ROWS FROM (" + arrays + ") WITH ORDINALITY"
                : "(SELECT " + arrays + ", 1)";
    return rows + " AS wanted (" + keys + "place)";
  }

  private static String withParts(String facts) {
    return SHARED_PART
        .matcher(facts)
        .replaceAll(part -> Matcher.quoteReplacement(resource(part.group(1))));
  }

  private static String resource(String name) {
    return FILES.computeIfAbsent(name, file -> Resources.read(FactSql.class, file + ".sql"));
  }
}
