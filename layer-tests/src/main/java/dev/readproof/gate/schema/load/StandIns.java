package dev.readproof.gate.schema.load;

import dev.readproof.gate.schema.load.script.ScriptStep;
import dev.readproof.sql.SqlText;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Roles that exist before the files define them, as they do on a live server. Each carries a label
 * until then. The label is in the catalog, so that a rollback brings it back.
 */
final class StandIns {
  private static final String LABEL =
      "INSERT INTO pg_catalog.pg_shseclabel SELECT oid, tableoid, 'readproof', 'stand-in'"
          + " FROM pg_catalog.pg_authid WHERE rolname = %s";
  private static final String LABELLED =
      "SELECT rolname FROM pg_catalog.pg_roles JOIN pg_catalog.pg_shseclabel ON objoid = oid"
          + " WHERE provider = 'readproof' ORDER BY oid";
  private static final String UNLABEL_ALL =
      "DELETE FROM pg_catalog.pg_shseclabel WHERE provider = 'readproof'";

  /** A name with other signs in it is more likely a placeholder than a role. */
  private static final Pattern BELIEVABLE = Pattern.compile("(?U)(?!__)\\w[\\w .@/+-]*");

  private final Set<String> made = new LinkedHashSet<>();

  /** The role under test, and those that the grants file makes, which may be its groups. */
  private final Set<String> awaited = new HashSet<>();

  static boolean isBelievable(String role) {
    return BELIEVABLE.matcher(role).matches();
  }

  /** Makes the roles of the grants file, with the attributes and groups that it will give them. */
  void await(List<ScriptStep> grants, LoadSession session) throws SQLException {
    for (ScriptStep step : grants) {
      for (Map.Entry<String, String> creation : RoleStatements.creations(step).entrySet()) {
        String role = creation.getKey();
        awaited.add(role);
        if (!create(role, creation.getValue(), session)) {
          create(role, session);
        }
      }
      if (RoleStatements.isMembership(step)) {
        session.attempt(step.text());
      }
    }
  }

  void awaitLogin(String role, LoadSession session) throws SQLException {
    awaited.add(role);
    create(role, "CREATE ROLE " + SqlText.identifier(role) + " LOGIN", session);
  }

  /** Says whether it could, which it cannot if the role exists or its name is reserved. */
  boolean create(String role, LoadSession session) throws SQLException {
    return create(role, "CREATE ROLE " + SqlText.identifier(role), session);
  }

  private boolean create(String role, String creation, LoadSession session) throws SQLException {
    boolean created = session.attempt(creation + "\n;" + LABEL.formatted(SqlText.literal(role)));
    if (created) {
      made.add(role);
    }
    return created;
  }

  void run(ScriptStep step, LoadSession session) throws SQLException {
    runDefinitions(step, session);
    if (awaited.stream().anyMatch(role -> RoleStatements.isCodeThatNames(role, step))) {
      repeatWithMissingRoles(step, session);
    }
  }

  /** A block's GRANT may depend on a role that no file defines, so it must count either way. */
  private void repeatWithMissingRoles(ScriptStep step, LoadSession session) throws SQLException {
    List<String> supplied = new ArrayList<>();
    for (String role : RoleStatements.neededToGrant(step)) {
      if (isBelievable(role) && create(role, session)) {
        supplied.add(role);
      }
    }
    if (!supplied.isEmpty() && !session.attempt(step)) {
      throw new LoadFailure(
          step.location(),
          "What this block grants depends on roles that nothing defines: %s. Create them in a --before file."
              .formatted(String.join(", ", supplied)));
    }
  }

  /** Runs a step, so that a role that it defines takes the place of its stand-in. */
  private void runDefinitions(ScriptStep step, LoadSession session) throws SQLException {
    Set<String> defined = RoleStatements.definedBy(step);
    List<String> named =
        made.stream().filter(role -> RoleStatements.isCodeThatNames(role, step)).toList();
    if (defined.isEmpty() && named.isEmpty()) {
      session.run(step);
      return;
    }
    List<String> undefined = session.run(LABELLED);
    Redefinition redefinition = new Redefinition(step, session);
    List<String> written =
        RoleStatements.isCreation(step)
            ? redefinition.existing(defined)
            : undefined.stream().filter(defined::contains).toList();
    boolean done =
        written.isEmpty()
            ? redefinition.mayDefine(undefined.stream().filter(named::contains).toList())
            : redefinition.defines(written);
    if (!done) {
      session.run(step);
    }
  }

  /** The roles that no file defined. Their labels are removed. */
  List<String> finish(LoadSession session) throws SQLException {
    List<String> undefined = session.run(LABELLED);
    session.run(UNLABEL_ALL);
    return undefined;
  }
}
