package dev.readproof.gate.schema.load.folder;

import dev.readproof.gate.schema.load.LoadFailure;
import dev.readproof.gate.schema.load.script.Script;
import dev.readproof.gate.schema.load.script.ScriptReader;
import dev.readproof.gate.schema.load.script.ScriptStep;
import dev.readproof.gate.schema.load.script.ScriptText;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One file, read as its tool would read it.
 *
 * @param hasAWayBack whether statements after a down marker were left out
 */
record MigrationFile(Script script, boolean hasAWayBack) {
  /** These run the whole file, whatever its comments say. */
  private static final Set<Tool> WITHOUT_MARKERS =
      Set.of(Tool.DIESEL, Tool.DRIZZLE, Tool.FLYWAY, Tool.PRISMA, Tool.SUPABASE);

  /** Comments by which Liquibase, Graphile Migrate, yoyo, Atlas and goose change what runs. */
  private static final Pattern DIRECTIVE =
      Pattern.compile(
          "(?im)^--\\h*(liquibase formatted sql|!\\h*(Previous:|Hash:|include\\b)|depends:"
              + "|atlas:(checkpoint|txtar)|\\+goose ENVSUB ON)");

  /** A comment that says no more than "down", in any tool's spelling. */
  private static final Pattern LIKE_A_DOWN_MARKER =
      Pattern.compile(
          "(?im)^\\h*(--|/\\*)[^\\w\\n]*(\\w+[^\\w\\n]+)?(?<!drill.|top.|scale.|clean.|lock.)"
              + UndoFiles.WORD
              + "s?([^\\w\\n]+(migration|script|section|notransaction|transaction:\\w+))?[^\\w\\n]*$");

  private static final Pattern TAKES_AWAY = ScriptStep.pattern("REVOKE\\b|DROP\\b|ALTER\\b|DO\\b");

  static MigrationFile read(Path file, Tool tool, Folder folder, ScriptReader reader) {
    String text = ScriptText.read(file);
    Function<String, LoadFailure> unsure =
        why -> folder.unsure(tool, Script.nameOf(file) + " " + why);
    MigrationFile migration =
        WITHOUT_MARKERS.contains(tool)
            ? new MigrationFile(reader.read(file, text), false)
            : byItsMarkers(file, text, tool, reader, unsure);
    Optional<String> placeholder = Placeholders.in(migration.script, tool);
    if (placeholder.isPresent()) {
      throw unsure.apply(
          "has the placeholder " + placeholder.get() + ", whose value is not known.");
    }
    return migration;
  }

  private static MigrationFile byItsMarkers(
      Path file,
      String text,
      Tool tool,
      ScriptReader reader,
      Function<String, LoadFailure> unsure) {
    Matcher directive = DIRECTIVE.matcher(text);
    if (directive.find()) {
      throw unsure.apply(
          "has the directive `" + directive.group() + "`, which the gate does not follow.");
    }
    Optional<Markers> markers =
        tool == Tool.GOLANG_MIGRATE || tool == Tool.SQLX ? Optional.empty() : Markers.in(text);
    if (markers.isEmpty()) {
      Script whole = reader.read(file, text);
      if (whole.dumpedBy() == 0 && mayUndoItself(text, whole)) {
        throw unsure.apply("has statements after a comment that could be a down marker.");
      }
      return new MigrationFile(whole, false);
    }
    Sections sections = Sections.of(text, markers.get());
    Optional<String> doubt = sections.doubt(markers.get());
    if (doubt.isPresent()) {
      throw unsure.apply(doubt.get());
    }
    return new MigrationFile(reader.read(file, sections.forward()), sections.hasAWayBack());
  }

  /** Running a way back as if it were the way forward would take away the rights to be found. */
  private static boolean mayUndoItself(String text, Script script) {
    Matcher marker = LIKE_A_DOWN_MARKER.matcher(text);
    if (!marker.find()) {
      return false;
    }
    long line = text.substring(0, marker.start()).lines().count() + 1;
    boolean afterAStatement =
        script.steps().stream().anyMatch(step -> step.location().line() < line);
    return afterAStatement
        && script.steps().stream()
            .anyMatch(step -> step.location().line() > line && step.startsWith(TAKES_AWAY));
  }
}
