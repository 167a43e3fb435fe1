package dev.readproof.gate.schema.load;

import dev.readproof.sql.SqlText;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Supplies the roles that a dump names and, being of one database, never creates. */
final class MissingRoles {
  private static final Pattern CREATES_ROLE =
      ScriptStep.pattern("\\bCREATE (?:ROLE|USER|GROUP) " + ScriptStep.NAME);

  private final List<ScriptStep> grants;
  private final Set<String> standIns = new LinkedHashSet<>();
  private final Set<ScriptStep> started = new HashSet<>();

  MissingRoles(List<ScriptStep> grants) {
    this.grants = grants;
  }

  /** Prefers the grants file's own definition, whose attributes and memberships matter. */
  void create(String role, LoadSession administrator) throws SQLException {
    for (ScriptStep step : grants) {
      if (defines(step, role) && started.add(step)) {
        runEarly(step, administrator);
        return;
      }
    }
    administrator.run("CREATE ROLE " + SqlText.identifier(role));
    standIns.add(role);
  }

  private void runEarly(ScriptStep step, LoadSession administrator) throws SQLException {
    try {
      administrator.run(step);
    } catch (SQLException e) {
      String other = LoadErrors.missing("role", e);
      if (other == null || standIns.contains(other)) {
        throw LoadErrors.at(step, e, "It ran early, because the schema uses the role it creates.");
      }
      create(other, administrator);
      runEarly(step, administrator);
    }
  }

  /** Only a plain CREATE ROLE: a DO block that fails on its turn leaves its other work undone. */
  boolean createdEarlyBy(ScriptStep step) {
    return step.startsWith(CREATES_ROLE) && started.contains(step);
  }

  List<String> standIns() {
    return List.copyOf(standIns);
  }

  private static boolean defines(ScriptStep step, String role) {
    return CREATES_ROLE
        .matcher(step.text())
        .results()
        .anyMatch(name -> ScriptStep.unquoted(name.group(1)).equals(role));
  }
}
