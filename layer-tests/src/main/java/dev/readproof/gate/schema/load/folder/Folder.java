package dev.readproof.gate.schema.load.folder;

import dev.readproof.gate.schema.load.LoadFailure;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A folder that is given as migrations.
 *
 * @param files all that lie below it and that no other option names, in the order of their names
 */
record Folder(Path path, List<Path> files) {
  static Folder of(Path path, Collection<Path> givenElsewhere) {
    List<Path> given = givenElsewhere.stream().map(Folder::absolute).toList();
    try (Stream<Path> paths = Files.walk(path, FileVisitOption.FOLLOW_LINKS)) {
      return new Folder(
          path,
          paths
              .filter(file -> !Files.isDirectory(file))
              .filter(file -> given.stream().noneMatch(other -> covers(other, file, path)))
              .sorted()
              .toList());
    } catch (IOException | UncheckedIOException e) {
      throw new LoadFailure("The folder " + path + " cannot be read: " + e.getMessage());
    }
  }

  /** A folder inside this one, such as that of the reports, takes its files with it. */
  private static boolean covers(Path other, Path file, Path folder) {
    return absolute(file).startsWith(other) && !absolute(folder).startsWith(other);
  }

  private static Path absolute(Path path) {
    return path.toAbsolutePath().normalize();
  }

  static String name(Path file) {
    return file.getFileName().toString();
  }

  /** With forward slashes, and none in front. */
  String relative(Path file) {
    return path.relativize(file).toString().replace('\\', '/');
  }

  boolean hides(Path file) {
    return ("/" + relative(file)).contains("/.");
  }

  /** The files, other than hidden ones, whose relative paths match. */
  List<Path> matching(String regex) {
    Pattern pattern = Pattern.compile(regex, Pattern.DOTALL);
    return files.stream()
        .filter(file -> !hides(file) && pattern.matcher(relative(file)).matches())
        .toList();
  }

  boolean has(String regex) {
    return !matching(regex).isEmpty();
  }

  /** The end of a run in which the gate cannot be sure what {@code tool} would do. */
  LoadFailure unsure(MigrationTool tool, String why) {
    return new LoadFailure(why + " " + MigrateAdvice.of(tool, this));
  }
}
