package dev.readproof.gate.schema.load.folder;

import dev.readproof.gate.schema.load.script.Script;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Puts migrations in order, or refuses where two believable orders differ. */
record Orders(Folder folder, MigrationTool tool) {
  List<Path> sorted(List<Path> files, Comparator<String> byPath) {
    return files.stream().sorted(Comparator.comparing(folder::relative, byPath)).toList();
  }

  /** Requires that sorting {@code byPath} would give {@code order} too. */
  void requireSame(List<Path> order, Comparator<String> byPath) {
    List<Path> other = sorted(order, byPath);
    for (int index = 0; index < order.size(); index++) {
      if (!order.get(index).equals(other.get(index))) {
        throw folder.unsure(
            tool,
            "Tools differ on whether %s or %s runs first."
                .formatted(Script.nameOf(order.get(index)), Script.nameOf(other.get(index))));
      }
    }
  }

  /** A tool runs one migration of a version, and a live database may have seen either. */
  void requireDistinct(List<Path> files, Function<Path, ?> version) {
    Map<Object, Path> seen = new HashMap<>();
    for (Path file : files) {
      Path same = seen.put(version.apply(file), file);
      if (same != null) {
        throw folder.unsure(
            tool, Script.nameOf(same) + " and " + Script.nameOf(file) + " have the same version.");
      }
    }
  }
}
