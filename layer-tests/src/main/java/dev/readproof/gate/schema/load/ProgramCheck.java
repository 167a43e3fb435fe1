package dev.readproof.gate.schema.load;

import dev.readproof.gate.schema.load.script.ScriptStep;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Refuses a step that would run a shell command through COPY, as far as its words show it. */
final class ProgramCheck {
  private static final Pattern PROGRAM =
      ScriptStep.pattern("\\bCOPY\\b.*\\b(?:FROM|TO)\\b.*\\bPROGRAM\\s*(?:E?'|U&|[$%]|/\\*|--)");
  private static final Pattern ROUTINE =
      ScriptStep.pattern(
          "CREATE (?:OR REPLACE )?(?:FUNCTION|PROCEDURE) (?:[^\\s(]+\\.)?\"?([^\\s(\"]+)");
  private static final Pattern RUNS_NOTHING =
      ScriptStep.pattern("(ALTER|COMMENT|DROP|GRANT|REVOKE|CREATE (\\w+ ){0,2}TRIGGER)\\b");
  private static final Pattern ONLY_DATA = ScriptStep.pattern("(INSERT|UPDATE)\\b");

  /** To define such a routine is harmless, and the audit has a word to say about it. */
  private final List<Pattern> calls = new ArrayList<>();

  void check(ScriptStep step) {
    boolean program =
        (!step.startsWith(ONLY_DATA) && step.contains(PROGRAM))
            || calls.stream().anyMatch(step::contains);
    if (!program || step.startsWith(RUNS_NOTHING)) {
      return;
    }
    Matcher routine = ROUTINE.matcher(step.text());
    if (!routine.lookingAt()) {
      throw new LoadFailure(step.location(), "The gate does not run COPY with a PROGRAM.");
    }
    calls.add(Pattern.compile("(?i)\\b" + Pattern.quote(routine.group(1)) + "\"?\\s*\\("));
  }
}
