package dev.readproof.catalog;

import dev.readproof.text.NearMatches;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a typed name matched. A query answers for the first match at once, to save a round trip, and
 * this says afterwards whether that answer may be used.
 *
 * @param others when nothing matched, all that could have been meant
 */
public record NameMatches(List<Match> matches, List<Match> others) {
  /** A name. {@code position} is its schema's place in the search path, or 0 if that was typed. */
  public record Match(String sqlName, String name, @Nullable Integer position) {}

  /** Refuses an unknown or ambiguous name, and notes the namesakes that the search path hid. */
  void check(TypedName typed, List<String> notes) {
    if (matches.isEmpty()) {
      List<String> near = near(typed.name(), others);
      throw typed
          .unknown("table", near)
          .withHint(near.isEmpty() ? "list_tables and schema_overview name them all." : null);
    }
    if (matches.size() == 1) {
      return;
    }
    Match first = matches.get(0);
    List<String> names = matches.stream().map(Match::sqlName).toList();
    if (first.position == null
        || matches.stream().skip(1).anyMatch(other -> rivals(first, other))) {
      throw typed.ambiguous("table", names);
    }
    notes.add("The name also matches " + TypedName.some(names.subList(1, names.size())) + ".");
  }

  /** The SQL names of those {@code candidates} whose own names are near {@code name}. */
  static List<String> near(String name, List<Match> candidates) {
    return NearMatches.of(name, candidates.stream().map(Match::name).toList()).stream()
        .flatMap(near -> candidates.stream().filter(candidate -> candidate.name.equals(near)))
        .map(Match::sqlName)
        .distinct()
        .toList();
  }

  /** The search path chooses between schemas, never between spellings. */
  private static boolean rivals(Match first, Match other) {
    return other.position != null
        && (other.position.equals(first.position) || !other.name.equals(first.name));
  }
}
