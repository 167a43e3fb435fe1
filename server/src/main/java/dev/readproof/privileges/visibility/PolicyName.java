package dev.readproof.privileges.visibility;

import static java.util.stream.Collectors.joining;

import dev.readproof.sql.QualifiedName;
import dev.readproof.sql.QualifiedName.Part;
import dev.readproof.sql.SqlText;
import dev.readproof.text.NearMatches;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/**
 * A name from a policy file or the command line. Unquoted, its case matters only where it tells two
 * names apart.
 *
 * @param place where it was written, for errors: a file and line, or an option
 */
public record PolicyName(List<Part> parts, String place) {
  public static PolicyName of(String typed, String place) {
    QualifiedName name = QualifiedName.parse(typed);
    PolicyName parsed = new PolicyName(name.parts(), place);
    if (name.texts().contains("")) {
      throw parsed.mistake("'" + typed + "' is not a name.");
    }
    return parsed;
  }

  /** Whether it ends in {@code .*}, which stands for all that its qualifier holds. */
  public boolean isWildcard() {
    Part last = parts.get(parts.size() - 1);
    return parts.size() > 1 && !last.quoted() && last.text().equals("*");
  }

  PolicyName qualifier() {
    return new PolicyName(parts.subList(0, parts.size() - 1), place);
  }

  PolicyName last() {
    return new PolicyName(parts.subList(parts.size() - 1, parts.size()), place);
  }

  /** What all names that this one could mean have in common. */
  String key() {
    return key(parts.get(parts.size() - 1).text());
  }

  static String key(String name) {
    return name.toLowerCase(Locale.ROOT);
  }

  /**
   * The one candidate whose path ends in this name. A guess could grant the wrong table.
   *
   * @param likely those of {@code all} that can match
   */
  <T> T among(
      String what, Collection<T> likely, Collection<T> all, Function<T, List<String>> path) {
    List<T> found = likely.stream().filter(each -> ends(path.apply(each), true)).toList();
    if (found.isEmpty()) {
      found = likely.stream().filter(each -> ends(path.apply(each), false)).toList();
    }
    if (found.size() == 1) {
      return found.get(0);
    }
    if (found.isEmpty()) {
      List<String> near = near(all.stream().map(path).toList());
      throw mistake(
          "There is no %s named %s.".formatted(what, text()) + NearMatches.question(near));
    }
    throw mistake(
        text()
            + " could be "
            + found.stream()
                .map(each -> path.apply(each).stream().map(SqlText::identifier))
                .map(quoted -> quoted.collect(joining(".")))
                .collect(joining(" or "))
            + ". Say which.");
  }

  /** If the last part is right, the mistake is before it, and only a whole path helps. */
  private List<String> near(List<List<String>> paths) {
    List<String> elsewhere =
        paths.stream().filter(p -> last().ends(p, false)).map(p -> String.join(".", p)).toList();
    return elsewhere.isEmpty()
        ? NearMatches.of(key(), paths.stream().map(p -> p.get(p.size() - 1)).toList())
        : elsewhere;
  }

  private boolean ends(List<String> path, boolean exactly) {
    int skipped = path.size() - parts.size();
    for (int i = 0; skipped >= 0 && i < parts.size(); i++) {
      Part part = parts.get(i);
      String name = path.get(skipped + i);
      boolean caseCounts = exactly || part.quoted();
      if (!(caseCounts ? part.text().equals(name) : part.text().equalsIgnoreCase(name))) {
        return false;
      }
    }
    return skipped >= 0;
  }

  public String text() {
    return parts.stream().map(Part::text).collect(joining("."));
  }

  public IllegalArgumentException mistake(String message) {
    return new IllegalArgumentException(place + ": " + message);
  }
}
