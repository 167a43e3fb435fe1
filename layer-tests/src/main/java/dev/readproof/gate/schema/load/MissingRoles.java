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
      Step.pattern("\\bCREATE (?:ROLE|USER|GROUP) " + Step.NAME);

  private final List<Step> grants;
  private final Set<String> standIns = new LinkedHashSet<>();
  private final Set<Step> started = new HashSet<>();

  MissingRoles(List<Step> grants) {
    this.grants = grants;
  }

  /** Prefers the grants file's own definition, whose attributes and memberships matter. */
  void create(String role, Session administrator) throws SQLException {
    for (Step step : grants) {
      if (defines(step, role) && started.add(step)) {
        runEarly(step, administrator);
        return;
      }
    }
    administrator.run("CREATE ROLE " + SqlText.identifier(role));
    standIns.add(role);
  }

  private void runEarly(Step step, Session administrator) throws SQLException {
    try {
      administrator.run(step);
    } catch (SQLException e) {
      String other = Failures.missing("role", e);
      if (other == null || standIns.contains(other)) {
        throw Failures.at(step, e, "It ran early, because the schema uses the role it creates.");
      }
      create(other, administrator);
      runEarly(step, administrator);
    }
  }

  /** Only a plain CREATE ROLE: a DO block that fails on its turn leaves its other work undone. */
  boolean createdEarlyBy(Step step) {
    return step.startsWith(CREATES_ROLE) && started.contains(step);
  }

  List<String> standIns() {
    return List.copyOf(standIns);
  }

  private static boolean defines(Step step, String role) {
    return CREATES_ROLE
        .matcher(step.text())
        .results()
        .anyMatch(name -> Step.unquoted(name.group(1)).equals(role));
  }
}
