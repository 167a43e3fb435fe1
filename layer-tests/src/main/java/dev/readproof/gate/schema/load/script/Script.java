package dev.readproof.gate.schema.load.script;

import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/**
 * One file of SQL, as psql would read it.
 *
 * @param dumpedBy the major version of the pg_dump that wrote it, or 0
 * @param included the files whose steps it takes in, in that order
 */
public record Script(String name, List<ScriptStep> steps, int dumpedBy, List<Path> included) {
  /** Relative to the working directory where it is inside it, as code scanning wants. */
  public static String nameOf(Path file) {
    Path here = Path.of("").toAbsolutePath();
    Path absolute = file.toAbsolutePath().normalize();
    Path name = absolute.startsWith(here) ? here.relativize(absolute) : absolute;
    return absolute.equals(here) ? "." : name.toString().replace('\\', '/');
  }

  public boolean mentions(Pattern pattern) {
    return steps.stream().anyMatch(step -> step.contains(pattern));
  }
}
