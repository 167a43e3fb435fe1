package dev.readproof.gate.schema.load.folder;

import dev.readproof.gate.schema.load.script.Script;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Tells the files that undo a migration from migrations such as {@code 7_drill_down.sql}. */
final class UndoFiles {
  static final String WORD = "(down|downgrade|undo|revert|rollback)";

  private static final Pattern BACKWARD = Pattern.compile("(?i)[-_.]" + WORD + "(?=[-_.])");
  private static final Pattern FORWARD = Pattern.compile("(?i)[-_.](up|upgrade|do)(?=[-_.])");

  private UndoFiles() {}

  /** Those whose name is that of another file, but for the word that gives the direction. */
  static List<Path> among(List<Path> files, Folder folder) {
    Map<BigInteger, List<Path>> byNumber =
        files.stream().collect(Collectors.groupingBy(FlatLayout::number));
    List<Path> undoing = new ArrayList<>();
    for (List<Path> sameNumber : byNumber.values()) {
      Set<String> forward = new HashSet<>();
      for (Path file : sameNumber) {
        forward.add(Folder.name(file));
        forward.addAll(without(FORWARD, file));
      }
      sameNumber.stream()
          .filter(file -> without(BACKWARD, file).stream().anyMatch(forward::contains))
          .forEach(undoing::add);
      List<Path> rest = sameNumber.stream().filter(file -> !undoing.contains(file)).toList();
      for (Path file : rest) {
        if (isDoubtful(Folder.name(file), rest.size())) {
          throw folder.unsure(
              MigrationTool.UNKNOWN,
              Script.nameOf(file) + " could be a migration, or could undo one.");
        }
      }
    }
    return undoing;
  }

  private static boolean isDoubtful(String name, int withItsNumber) {
    return name.matches("(?i).*\\." + WORD + "\\..*")
        || (withItsNumber > 1 && BACKWARD.matcher(name).find());
  }

  /** The file's name, once for each place where {@code word} can be taken out of it. */
  private static List<String> without(Pattern word, Path file) {
    String name = Folder.name(file);
    return word.matcher(name)
        .results()
        .map(found -> name.substring(0, found.start()) + name.substring(found.end()))
        .toList();
  }
}
