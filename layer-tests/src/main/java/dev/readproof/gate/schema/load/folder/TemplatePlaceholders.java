package dev.readproof.gate.schema.load.folder;

import dev.readproof.gate.schema.load.script.Script;
import dev.readproof.gate.schema.load.script.ScriptStep;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds text that a tool or a template would replace, where it could decide who holds a right. */
final class TemplatePlaceholders {
  private static final Pattern FLYWAY = Pattern.compile("\\$\\{[^}\\s]+}");

  /** As in a shell, Go, Jinja, Python, ERB, Maven and Graphile Migrate. */
  private static final Pattern ANY =
      Pattern.compile(
          String.join(
              "|",
              "[$#]\\{[A-Za-z_][^}\\s]*}",
              "\\{\\{-?\\h*[.$]?[A-Za-z_][\\w.]*(\\h[^{}\\n]*)?}}",
              "%\\(\\w+\\)s",
              "<%=[^%\\n]*%>",
              "(?<=['\"])(\\$[A-Z_]{2,}|:[A-Z_]{2,}|@[\\w.]+@|__[A-Z_]+__)(?=['\"])"));

  private static final Pattern ABOUT_RIGHTS =
      ScriptStep.pattern(
          "\\b(GRANT|REVOKE|OWNER TO|AUTHORIZATION|(CREATE|ALTER|SET) (ROLE|USER|GROUP))\\b");
  private static final Pattern ONLY_DATA = ScriptStep.pattern("(INSERT|UPDATE|COMMENT)\\b");
  private static final Pattern PASSWORD = ScriptStep.pattern("\\bPASSWORD '+[^']*'");

  private TemplatePlaceholders() {}

  static Optional<String> in(Script script, MigrationTool tool) {
    for (ScriptStep step : script.steps()) {
      boolean aboutRights =
          script.dumpedBy() == 0 && !step.startsWith(ONLY_DATA) && step.contains(ABOUT_RIGHTS);
      if (aboutRights || tool == MigrationTool.FLYWAY) {
        // A password bears on no privilege.
        String text = PASSWORD.matcher(step.text()).replaceAll("");
        Matcher placeholder = (aboutRights ? ANY : FLYWAY).matcher(text);
        if (placeholder.find()) {
          return Optional.of(placeholder.group());
        }
      }
    }
    return Optional.empty();
  }
}
