package dev.readproof.gate.schema.load;

import dev.readproof.gate.schema.load.script.ScriptStep;
import dev.readproof.sql.SqlText;
import dev.readproof.text.Resources;
import java.sql.SQLException;
import java.util.Collection;
import java.util.List;

/**
 * Runs a step that defines a role which exists already. A guard such as IF NOT EXISTS would skip
 * the definition, with whatever rights it gives. So the existing role steps aside under another
 * name, and then takes over all that the step gave the new one.
 */
final class Redefinition {
  private static final String ASIDE = "readproof stand-in ";

  private final ScriptStep step;
  private final LoadSession session;

  Redefinition(ScriptStep step, LoadSession session) {
    this.step = step;
    this.session = session;
  }

  /** Runs the step if it creates one of these roles. Otherwise it leaves no trace. */
  boolean defines(List<String> roles) throws SQLException {
    try {
      if (roles.isEmpty() || !session.keepIf(() -> runWithout(roles))) {
        return false;
      }
    } catch (SQLException e) {
      String missing = LoadErrors.missing("role", e);
      if (missing != null && roles.contains(missing)) {
        return false;
      }
      throw e;
    }
    // The branch for a role that exists can give rights too.
    session.attempt(step);
    return true;
  }

  /** The same for a step that most likely defines no role, and whose error will come again. */
  boolean mayDefine(List<String> roles) {
    try {
      return defines(roles);
    } catch (SQLException e) {
      return false;
    }
  }

  List<String> existing(Collection<String> roles) throws SQLException {
    List<String> existing = session.roles();
    return roles.stream().filter(existing::contains).toList();
  }

  private boolean runWithout(List<String> roles) throws SQLException {
    for (String role : roles) {
      rename(role, ASIDE + roles.indexOf(role));
    }
    session.run(step);
    List<String> created = existing(roles);
    for (String role : roles) {
      String aside = ASIDE + roles.indexOf(role);
      if (created.contains(role)) {
        session.runAsSuperuser(
            "SET LOCAL readproof.source = %s; SET LOCAL readproof.target = %s; %s"
                .formatted(
                    SqlText.literal(SqlText.identifier(role)),
                    SqlText.literal(SqlText.identifier(aside)),
                    Resources.read(Redefinition.class, "merge-roles.sql")));
      }
      rename(aside, role);
    }
    return !created.isEmpty();
  }

  private void rename(String from, String to) throws SQLException {
    session.runAsSuperuser(
        "ALTER ROLE " + SqlText.identifier(from) + " RENAME TO " + SqlText.identifier(to));
  }
}
