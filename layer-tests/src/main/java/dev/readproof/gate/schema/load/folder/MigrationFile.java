package dev.readproof.gate.schema.load.folder;

import dev.readproof.gate.schema.load.LoadFailure;
import dev.readproof.gate.schema.load.script.Script;
import dev.readproof.gate.schema.load.script.ScriptFile;
import dev.readproof.gate.schema.load.script.ScriptReader;
import dev.readproof.gate.schema.load.script.ScriptStep;
import java.nio.file.Path;
import java.util.List;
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
  private static final Set<MigrationTool> WITHOUT_MARKERS =
      Set.of(
          MigrationTool.DIESEL,
          MigrationTool.DRIZZLE,
          MigrationTool.FLYWAY,
          MigrationTool.PRISMA,
          MigrationTool.SUPABASE);

  /** Comments by which Liquibase, Graphile Migrate, yoyo, Atlas and goose change what runs. */
  private static final Pattern DIRECTIVE =
      Pattern.compile(
          "(?im)^--\\h*(liquibase formatted sql|!\\h*(Previous:|Hash:|include\\b)|depends:"
              + "|atlas:(checkpoint|txtar)|\\+goose ENVSUB ON)");

  /** A comment that says no more than "down", in any tool's spelling. */
  private static final Pattern LIKE_A_DOWN_MARKER =
      Pattern.compile(
          "(?im)^\\h*(--|/\\*)[^\\w\\n]*((migrat\\w+|goose|begin|start)[^\\w\\n]+)?"
              + UndoFiles.WORD
              + "s?([^\\w\\n]*$|[^\\w\\n]+(migration|script|section|notransaction|transaction:))");

  private static final Pattern TAKES_AWAY =
      ScriptStep.pattern(
          "\\b(REVOKE|DROP|OWNER TO|SECURITY INVOKER)\\b|^ALTER (ROLE|USER|GROUP)\\b");

  static MigrationFile read(Path file, MigrationTool tool, Folder folder, ScriptReader reader) {
    String text = ScriptFile.read(file);
    Function<String, LoadFailure> unsure =
        why -> folder.unsure(tool, Script.nameOf(file) + " " + why);
    MigrationFile migration =
        WITHOUT_MARKERS.contains(tool)
            ? new MigrationFile(reader.read(file, text), false)
            : byItsMarkers(file, text, tool, reader, unsure);
    Optional<String> placeholder = TemplatePlaceholders.in(migration.script, tool);
    if (placeholder.isPresent()) {
      throw unsure.apply(
          "has the placeholder " + placeholder.get() + ", whose value is not known.");
    }
    return migration;
  }

  private static MigrationFile byItsMarkers(
      Path file,
      String text,
      MigrationTool tool,
      ScriptReader reader,
      Function<String, LoadFailure> unsure) {
    Matcher directive = DIRECTIVE.matcher(text);
    if (directive.find()) {
      throw unsure.apply(
          "has the directive `" + directive.group() + "`, which the gate does not follow.");
    }
    Optional<Markers> markers =
        tool == MigrationTool.GOLANG_MIGRATE || tool == MigrationTool.SQLX
            ? Optional.empty()
            : Markers.in(text);
    Optional<Sections> sections = markers.map(found -> Sections.of(text, found));
    Optional<String> doubt = sections.flatMap(Sections::doubt);
    if (doubt.isPresent()) {
      throw unsure.apply(doubt.get());
    }
    String forward = sections.map(Sections::forward).orElse(text);
    Script script = reader.read(file, forward);
    if (script.dumpedBy() == 0 && mayUndoItself(forward, script)) {
      throw unsure.apply("takes something away after a comment that could be a down marker.");
    }
    return new MigrationFile(script, sections.filter(Sections::hasAWayBack).isPresent());
  }

  /** Running a way back as if it were the way forward would take away the rights to be found. */
  private static boolean mayUndoItself(String text, Script script) {
    Matcher marker = LIKE_A_DOWN_MARKER.matcher(text);
    while (marker.find()) {
      long line = text.substring(0, marker.start()).lines().count() + 1;
      List<ScriptStep> after =
          script.steps().stream().dropWhile(step -> step.location().line() < line).toList();
      if (after.size() < script.steps().size()) {
        return after.stream().anyMatch(step -> step.contains(TAKES_AWAY));
      }
    }
    return false;
  }
}
