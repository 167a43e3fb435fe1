package dev.readproof.tools.schema;

import dev.readproof.catalog.SearchHits.Hit;
import dev.readproof.json.Json;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/**
 * Ranks objects for a search. Holding more of its words counts most; then a word counts for more in
 * a name than in a comment, and whole for more than as a part.
 *
 * @param terms the words of the search, in the singular
 */
record SearchRanking(List<String> terms) {
  private static final int EACH_TERM_FOUND = 100;
  private static final int WHOLE_NAME = 30;
  private static final int IN_TABLE_NAME = 5;
  private static final int EXCERPT_LEAD = 40;
  private static final Map<String, Integer> FIELD_WEIGHTS =
      Map.of("name", 6, "label", 4, "comment", 2, "source", 1);

  private record Ranked(int score, Map<String, Object> entry) {}

  /** What a text must hold to match {@code term} in the singular or the plural. */
  static String stem(String term) {
    return term.length() > 3 && term.endsWith("y") ? term.substring(0, term.length() - 1) : term;
  }

  List<Map<String, Object>> rank(List<Hit> hits) {
    Map<String, List<Hit>> objects = new TreeMap<>();
    for (Hit hit : hits) {
      objects.computeIfAbsent(hit.sqlName() + " " + hit.kind(), key -> new ArrayList<>()).add(hit);
    }
    return objects.values().stream()
        .map(texts -> new Ranked(score(texts), entry(texts)))
        .sorted(Comparator.comparingInt(ranked -> -ranked.score))
        .map(Ranked::entry)
        .toList();
  }

  private int score(List<Hit> texts) {
    int[] best = new int[terms.size()];
    int score =
        texts.get(0).kind().endsWith("table") ? 4 : texts.get(0).kind().endsWith("view") ? 2 : 0;
    for (Hit hit : texts) {
      List<String> words = NameWords.of(hit.text()).stream().map(NameWords::singular).toList();
      for (int i = 0; i < best.length; i++) {
        int own =
            FIELD_WEIGHTS.getOrDefault(hit.field(), 1) * closeness(terms.get(i), words, hit.text());
        int table =
            closeness(terms.get(i), NameWords.of(hit.context()), hit.context()) > 0
                ? IN_TABLE_NAME
                : 0;
        best[i] = Math.max(best[i], Math.max(own, table));
      }
      if (hit.field().equals("name")) {
        score += String.join("", words).equals(String.join("", terms)) ? WHOLE_NAME : -words.size();
      }
    }
    for (int points : best) {
      score += points > 0 ? EACH_TERM_FOUND + points : 0;
    }
    return score;
  }

  private static int closeness(String term, List<String> words, String text) {
    if (words.contains(term)) {
      return 4;
    }
    if (words.stream().anyMatch(word -> word.startsWith(stem(term)))) {
      return 2;
    }
    return text.toLowerCase(Locale.ROOT).replace("_", "").contains(stem(term)) ? 1 : 0;
  }

  private Map<String, Object> entry(List<Hit> texts) {
    Hit first = texts.get(0);
    Map<String, Object> entry =
        Json.object("kind", first.kind(), "name", first.sqlName(), "type", first.type());
    for (Hit hit : texts) {
      if (!hit.field().equals("name")) {
        entry.putIfAbsent(hit.field(), excerpt(hit.text()));
      }
    }
    return entry;
  }

  /** The stretch around the first word that matches. */
  private String excerpt(String text) {
    String flat = text.strip().replaceAll("\\s+", " ");
    String lower = flat.toLowerCase(Locale.ROOT);
    int at =
        terms.stream()
            .mapToInt(term -> lower.indexOf(stem(term)))
            .filter(i -> i >= 0)
            .min()
            .orElse(0);
    int start = at < 2 * EXCERPT_LEAD ? 0 : flat.lastIndexOf(' ', at - EXCERPT_LEAD) + 1;
    return (start > 0 ? "…" : "") + BriefValues.excerpt(flat.substring(start));
  }
}
