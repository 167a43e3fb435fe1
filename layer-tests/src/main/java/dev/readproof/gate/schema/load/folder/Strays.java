package dev.readproof.gate.schema.load.folder;

import dev.readproof.gate.schema.load.LoadFailure;
import dev.readproof.gate.schema.load.script.ScriptFile;
import dev.readproof.gate.schema.load.script.ScriptReader;
import dev.readproof.gate.schema.load.script.ScriptStep;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Judges a file that lies among the migrations and is none of them. */
final class Strays {
  static final String NO_SQL = "It holds no SQL.";

  private static final Pattern INERT =
      Pattern.compile(
          "(?i).*\\.(md|markdown|rst|adoc|png|svg|jpe?g|pdf)|(readme|licen[cs]e|codeowners)(\\.txt)?"
              + "|atlas\\.sum|go\\.(mod|sum)|.*_test\\.go|thumbs\\.db|desktop\\.ini");
  private static final Pattern ONLY_EMBEDS =
      Pattern.compile("(?s)(?!.*\\bfunc\\b.*\\bExec)(?!.*\\.sql\").*//go:embed.*");
  private static final Pattern ONLY_TRANSACTIONS =
      Pattern.compile("\\s*executeInTransaction\\s*=\\s*\\w+\\s*");
  private static final Pattern MORE_THAN_ROWS =
      ScriptStep.pattern(
          "(GRANT|REVOKE|CREATE|ALTER|DROP|DO|CALL|SELECT|WITH|SET|REASSIGN|IMPORT)\\b");

  private Strays() {}

  /** Why the file can be left out, or nothing if the verdict could depend on it. */
  static Optional<String> reasonToLeaveOut(Path file, Folder folder) {
    String name = Folder.name(file);
    if (folder.hides(file)) {
      return Optional.of("It is hidden.");
    }
    if (INERT.matcher(name).matches() || isEmpty(file)) {
      return Optional.of(NO_SQL);
    }
    if (name.endsWith(".sql.conf")) {
      return Optional.of(NO_SQL).filter(reason -> holds(file, ONLY_TRANSACTIONS));
    }
    if (folder.relative(file).matches("(?is)(.*/)?v?\\d.*")) {
      return Optional.empty();
    }
    if (name.endsWith(".go")) {
      return Optional.of(NO_SQL).filter(reason -> holds(file, ONLY_EMBEDS));
    }
    return Optional.of("It is not named as a migration, and changes no object or privilege.")
        .filter(reason -> name.endsWith(".sql") && changesOnlyRows(file));
  }

  private static boolean isEmpty(Path file) {
    try {
      return Files.size(file) == 0;
    } catch (IOException unreadable) {
      return false;
    }
  }

  private static boolean holds(Path file, Pattern whole) {
    return whole.matcher(ScriptFile.read(file)).matches();
  }

  private static boolean changesOnlyRows(Path file) {
    try {
      return new ScriptReader(List.of())
          .read(file, ScriptFile.read(file)).steps().stream()
              .noneMatch(step -> step.startsWith(MORE_THAN_ROWS));
    } catch (LoadFailure unreadable) {
      return false;
    }
  }
}
