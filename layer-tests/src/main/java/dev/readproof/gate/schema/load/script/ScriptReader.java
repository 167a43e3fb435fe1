package dev.readproof.gate.schema.load.script;

import dev.readproof.gate.model.Location;
import dev.readproof.gate.schema.load.LoadFailure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads scripts, and the files that they include from within the given folders. */
public final class ScriptReader {
  private static final Pattern DUMPED_BY =
      Pattern.compile("^-- Dumped by pg_dump version (\\d{1,2})", Pattern.MULTILINE);

  private final List<Path> folders;

  public ScriptReader(List<Path> folders) {
    this.folders = folders.stream().filter(Files::exists).map(ScriptReader::real).toList();
  }

  /** Reads {@code text}, which is all of {@code file} or the part of it that is to run. */
  public Script read(Path file, String text) {
    Reading reading = new Reading();
    List<ScriptStep> steps = reading.steps(file, text);
    Matcher dump = DUMPED_BY.matcher(text);
    int dumpedBy = dump.find() ? Integer.parseInt(dump.group(1)) : 0;
    return new Script(Script.nameOf(file), steps, dumpedBy, reading.included);
  }

  /** One script with all that it includes, which share their variables. */
  private final class Reading {
    private final Variables variables = new Variables();
    private final List<Path> included = new ArrayList<>();
    private final Set<Path> open = new HashSet<>();

    List<ScriptStep> steps(Path file, String text) {
      Splitter.Includer includer =
          (name, besideScript, place) -> include(find(file, name, besideScript, place), place);
      return new Splitter(Script.nameOf(file), text, variables, includer).steps();
    }

    private List<ScriptStep> include(Path file, Location place) {
      if (!open.add(real(file))) {
        throw new LoadFailure(place, Script.nameOf(file) + " includes itself.");
      }
      included.add(file);
      List<ScriptStep> steps = steps(file, ScriptFile.read(file));
      open.remove(real(file));
      return steps;
    }
  }

  /** {@code \i} counts from where psql is started, so it must fit one file from either place. */
  private Path find(Path script, String name, boolean besideScript, Location place) {
    List<Path> found =
        Stream.of(script.resolveSibling(name), Path.of(name))
            .limit(besideScript ? 1 : 2)
            .filter(Files::isRegularFile)
            .toList();
    if (found.isEmpty()) {
      throw new LoadFailure(
          place,
          "There is no file "
              + name
              + " to include. If your own tool can follow this line, use it: --migrate 'COMMAND {url}'");
    }
    Path file = real(found.get(0));
    if (!file.equals(real(found.get(found.size() - 1)))) {
      throw new LoadFailure(place, name + " could mean either of " + found + ". Use \\ir.");
    }
    if (folders.stream().noneMatch(file::startsWith)) {
      throw new LoadFailure(
          place,
          name
              + " lies outside the folders that the gate was given. Let psql run the script:"
              + " --migrate 'psql -v ON_ERROR_STOP=1 -f FILE {url}'");
    }
    return found.get(0);
  }

  private static Path real(Path path) {
    try {
      return path.toRealPath();
    } catch (IOException e) {
      throw new LoadFailure(path + " cannot be read: " + e.getMessage());
    }
  }
}
