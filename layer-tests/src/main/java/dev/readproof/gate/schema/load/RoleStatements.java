package dev.readproof.gate.schema.load;

import dev.readproof.gate.schema.load.script.ScriptStep;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** What the words of a step say about roles. A wrong guess here costs a trial, not a verdict. */
final class RoleStatements {
  private static final String KIND = "(?:ROLE|USER|GROUP)";
  private static final String PLAIN_NAME = "(?:\"[^\"%]+\"|[\\p{L}_][\\p{L}\\d_$]*)";
  private static final String NAMES = "(%1$s(?:\\s*,\\s*%1$s)*)".formatted(PLAIN_NAME);
  private static final Pattern NAME = Pattern.compile(PLAIN_NAME);
  private static final Pattern CREATION =
      ScriptStep.pattern(
          "\\bCREATE %s (?!MAPPING (?:FOR|IF)\\b)(%s)[^;]*".formatted(KIND, PLAIN_NAME));
  private static final Pattern ANY_CREATION = ScriptStep.pattern("\\bCREATE " + KIND + "\\b");
  private static final Pattern RENAMING =
      ScriptStep.pattern("\\bALTER %1$s %2$s RENAME TO (%2$s)".formatted(KIND, PLAIN_NAME));
  private static final Pattern MEMBERSHIP = ScriptStep.pattern("\\bGRANT " + NAMES + " TO\\b");
  private static final Pattern GRANTEES = ScriptStep.pattern("\\bGRANT [^;]*? TO " + NAMES);
  private static final Pattern LOOKUP =
      ScriptStep.pattern("\\b(?:(?:rolname|usename|groname)\\s*=|to_regrole\\s*\\()\\s*'([^']+)'");
  private static final Pattern CODE = ScriptStep.pattern("(DO|SELECT|CALL)\\b");
  private static final Pattern GRANTING_BLOCK = ScriptStep.pattern("DO\\b.*\\bGRANT\\b");

  private static final Set<String> KEYWORDS =
      Set.of("public", "group", "current_user", "current_role", "session_user");

  private RoleStatements() {}

  /** Each CREATE ROLE that is written out in the step, by the name of its role. */
  static Map<String, String> creations(ScriptStep step) {
    Map<String, String> creations = new LinkedHashMap<>();
    CREATION
        .matcher(step.text())
        .results()
        .forEach(
            found -> creations.putIfAbsent(ScriptStep.unquoted(found.group(1)), found.group()));
    return creations;
  }

  /** The roles that the step creates, or gives their names, in so many words. */
  static Set<String> definedBy(ScriptStep step) {
    Set<String> roles = new LinkedHashSet<>(creations(step).keySet());
    roles.addAll(names(RENAMING, step));
    return roles;
  }

  static boolean isCreation(ScriptStep step) {
    return step.startsWith(CREATION);
  }

  static boolean createsSomeRole(ScriptStep step) {
    return step.contains(ANY_CREATION);
  }

  static boolean isMembership(ScriptStep step) {
    return step.startsWith(MEMBERSHIP);
  }

  /** Whether the step is code that names the role, and so could create it with dynamic SQL. */
  static boolean isCodeThatNames(String role, ScriptStep step) {
    return step.startsWith(CODE)
        && step.contains(Pattern.compile("(?iU)(?<!\\w)" + Pattern.quote(role) + "(?!\\w)"));
  }

  /** The roles without which a block could skip its GRANT, or swallow that statement's error. */
  static Set<String> neededToGrant(ScriptStep step) {
    Set<String> roles = new LinkedHashSet<>();
    if (step.startsWith(GRANTING_BLOCK)) {
      LOOKUP.matcher(step.text()).results().forEach(found -> roles.add(found.group(1)));
      roles.addAll(names(MEMBERSHIP, step));
      roles.addAll(names(GRANTEES, step));
      roles.removeAll(KEYWORDS);
    }
    return roles;
  }

  private static List<String> names(Pattern list, ScriptStep step) {
    return list.matcher(step.text())
        .results()
        .flatMap(found -> NAME.matcher(found.group(1)).results())
        .map(name -> ScriptStep.unquoted(name.group()))
        .toList();
  }
}
