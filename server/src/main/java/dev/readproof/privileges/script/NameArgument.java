package dev.readproof.privileges.script;

import static java.util.stream.Collectors.joining;

import dev.readproof.sql.QualifiedName;
import dev.readproof.sql.QualifiedName.Part;
import dev.readproof.sql.SqlText;
import dev.readproof.text.NearMatches;
import java.util.List;
import java.util.function.Function;

/** A name from the command line. Unquoted, its case matters only where it tells two names apart. */
record NameArgument(List<Part> parts) {
  static NameArgument parse(String typed) {
    QualifiedName name = QualifiedName.parse(typed);
    if (name.texts().contains("")) {
      throw new IllegalArgumentException("'" + typed + "' is not a name.");
    }
    return new NameArgument(name.parts());
  }

  NameArgument qualifier() {
    return new NameArgument(parts.subList(0, parts.size() - 1));
  }

  NameArgument last() {
    return new NameArgument(parts.subList(parts.size() - 1, parts.size()));
  }

  /** The one candidate whose path ends in this name. A guess could grant the wrong table. */
  <T> T among(String what, List<T> candidates, Function<T, List<String>> path) {
    List<T> found = candidates.stream().filter(each -> ends(path.apply(each), true)).toList();
    if (found.isEmpty()) {
      found = candidates.stream().filter(each -> ends(path.apply(each), false)).toList();
    }
    if (found.size() == 1) {
      return found.get(0);
    }
    String typed = parts.stream().map(Part::text).collect(joining("."));
    if (found.isEmpty()) {
      List<String> names = candidates.stream().map(path).map(p -> p.get(p.size() - 1)).toList();
      List<String> near = NearMatches.of(parts.get(parts.size() - 1).text(), names);
      throw new IllegalArgumentException(
          "There is no %s named %s.".formatted(what, typed)
              + (near.isEmpty() ? "" : " Did you mean " + String.join(" or ", near) + "?"));
    }
    throw new IllegalArgumentException(
        typed
            + " could be "
            + found.stream()
                .map(each -> path.apply(each).stream().map(SqlText::identifier))
                .map(quoted -> quoted.collect(joining(".")))
                .collect(joining(" or "))
            + ". Say which.");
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
}
