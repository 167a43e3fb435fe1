package dev.readproof.gate.exposure;

import dev.readproof.gate.proof.TeamDatabase;
import dev.readproof.privileges.visibility.ResolvedPolicy;
import dev.readproof.sql.SqlText;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/**
 * Whom a server reads as.
 *
 * @param role the policy's login itself, or a role that it can become
 * @param account what the server connects as
 */
record ReadingRole(ResolvedPolicy policy, String role, String account) {
  /**
   * The login itself comes first. This ends all other connections, so call it before any server.
   */
  static List<ReadingRole> admit(ResolvedPolicy policy, TeamDatabase database) throws SQLException {
    String login = policy.written().role();
    List<ReadingRole> all = new ArrayList<>(List.of(new ReadingRole(policy, login, login)));
    for (String role : database.session().values(PlantedData.sql("roles.sql"), login)) {
      // No query can switch roles through the server, but whoever has the password can.
      String account = "readproof_as_" + Integer.toHexString(List.of(login, role).hashCode());
      database
          .session()
          .execute(
              "CREATE ROLE %1$s IN ROLE %2$s; ALTER ROLE %1$s SET role = %2$s"
                  .formatted(account, SqlText.identifier(role)));
      all.add(new ReadingRole(policy, role, account));
    }
    for (ReadingRole identity : all) {
      database.admit(identity.account());
    }
    return all;
  }

  String login() {
    return policy.written().role();
  }

  boolean isLogin() {
    return role.equals(login());
  }

  /** As the subject of a sentence. */
  String name() {
    return isLogin() ? role : login() + ", once it has become " + role + ",";
  }
}
