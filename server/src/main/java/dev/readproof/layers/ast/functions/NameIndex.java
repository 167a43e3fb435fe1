package dev.readproof.layers.ast.functions;

import dev.readproof.layers.ast.functions.Facts.Function;
import dev.readproof.layers.ast.functions.Facts.Subject;
import dev.readproof.sql.NameEncoding;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds all that a use may denote. Types and the search path are PostgreSQL's to resolve, so a name
 * matches every overload with enough arguments, in any schema unless it has one.
 */
final class NameIndex {
  private record Entry(Subject subject, @Nullable Function function) {}

  private final NameEncoding encoding;

  /** Each entry is here twice: by its plain name, and by its qualified one. */
  private final Map<String, List<Entry>> byName = new HashMap<>();

  /** Holds the nodes with these ids, or all if {@code only} is null. */
  NameIndex(Facts facts, @Nullable Set<String> only) {
    encoding = facts.encoding();
    for (Function function : facts.functions()) {
      add(new Entry(function.subject(), function), only);
    }
    for (Subject subject : facts.subjects()) {
      add(new Entry(subject, null), only);
    }
  }

  private void add(Entry entry, @Nullable Set<String> only) {
    Subject subject = entry.subject();
    if (only != null && !only.contains(subject.id())) {
      return;
    }
    for (String key : List.of(key(null, subject.name()), key(subject.schema(), subject.name()))) {
      byName.computeIfAbsent(key, absent -> new ArrayList<>(1)).add(entry);
    }
  }

  private String key(@Nullable String schema, String name) {
    return schema == null ? encoding.key(name) : encoding.key(schema) + '\0' + encoding.key(name);
  }

  List<Subject> find(NameUse use) {
    List<Subject> found = new ArrayList<>();
    for (Entry entry : byName.getOrDefault(key(use.schema(), use.name()), List.of())) {
      Function function = entry.function();
      if (entry.subject().id().charAt(0) == use.kind().letter
          && (function == null || fits(use, function))) {
        found.add(entry.subject());
      }
    }
    return found;
  }

  private static boolean fits(NameUse use, Function function) {
    int count = use.arguments();
    return (use.kind() == NameUse.Kind.CALL || function.takesRow())
        && (count == NameUse.ANY
            || (count >= function.fewestArguments() && count <= function.mostArguments()));
  }
}
