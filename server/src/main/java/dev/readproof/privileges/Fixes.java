package dev.readproof.privileges;

import static dev.readproof.privileges.PrivilegeFacts.spelled;

import dev.readproof.privileges.PrivilegeFacts.Fact;
import dev.readproof.privileges.PrivilegeFacts.Step;
import dev.readproof.sql.SqlText;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The SQL that takes a right away. */
final class Fixes {
  private Fixes() {}

  /** Takes the login out of a role, which leaves that role's other members as they are. */
  static String leave(Step step) {
    return revokeRole(step.role(), step.member(), step.grantor());
  }

  /** Takes a right from the role that holds it. */
  static List<String> of(Fact fact, PrivilegeFacts facts) {
    String object = fact.object();
    String holder = spelled(fact.holder());
    return switch (fact.basis()) {
      case "attribute" ->
          holder.equals(facts.firstSuperuser())
              ? List.of()
              : List.of("ALTER ROLE " + holder + " NO" + fact.privileges() + ";");
      case "admin" -> List.of(revokeRole("ADMIN OPTION FOR " + object, holder, fact.grantor()));
      case "owner" -> List.of(disown(fact.kind(), object, holder));
      case "mapping" -> List.of("DROP USER MAPPING FOR " + holder + " SERVER " + object + ";");
      case "setting" ->
          List.of(
              "ALTER ROLE %s IN DATABASE %s SET %s = off;"
                  .formatted(holder.equals("PUBLIC") ? "ALL" : holder, facts.database(), object));
      case "grant" -> revoke("", fact);
      case "grant option" -> revoke("GRANT OPTION FOR ", fact);
      default -> List.of();
    };
  }

  private static String revokeRole(String what, String member, @Nullable String grantor) {
    String by = grantor == null ? "" : " GRANTED BY " + grantor + " CASCADE";
    return "REVOKE " + what + " FROM " + member + by + ";";
  }

  private static String disown(String kind, String object, String owner) {
    // An extension is the one object with no ALTER ... OWNER.
    return kind.equals("extension")
        ? "REASSIGN OWNED BY " + owner + " TO CURRENT_USER;"
        : "ALTER " + keyword(kind) + " " + object + " OWNER TO CURRENT_USER;";
  }

  private static List<String> revoke(String option, Fact fact) {
    String kind = fact.kind();
    String object = fact.object();
    String holder = spelled(fact.holder());
    String revoke = "REVOKE " + option + fact.privileges() + " ON ";
    String from = " FROM " + holder + (fact.grantable() ? " CASCADE;" : ";");
    if (kind.equals("default acl")) {
      // PostgreSQL names one "for role r in schema s on tables".
      int on = object.lastIndexOf(" on ");
      String objects = object.substring(on + " on ".length()).toUpperCase(Locale.ROOT);
      return List.of(
          "ALTER DEFAULT PRIVILEGES " + object.substring(0, on) + " " + revoke + objects + from);
    }
    String target = fact.target() == null ? target(kind, object) : fact.target();
    List<String> statements = new ArrayList<>(List.of(revoke + target + from));
    if (fact.grantor() != null) {
      // Even a superuser's REVOKE removes only the owner's grants.
      statements.add(0, "SET ROLE " + fact.grantor() + ";");
      statements.add("RESET ROLE;");
    }
    if (fact.keep() != null) {
      statements.add("GRANT SELECT (" + fact.keep() + ") ON " + target + " TO " + holder + ";");
    }
    return statements;
  }

  private static String target(String kind, String object) {
    return switch (kind) {
      case "view", "materialized view", "foreign table" -> "TABLE " + object;
      case "aggregate" -> "FUNCTION " + object;
      case "server" -> "FOREIGN SERVER " + object;
      case "parameter ACL" -> "PARAMETER " + SqlText.identifier(object);
      default -> keyword(kind) + " " + object;
    };
  }

  private static String keyword(String kind) {
    return switch (kind) {
      case "statistics object" -> "STATISTICS";
      case "aggregate" -> "ROUTINE";
      default -> kind.replace('-', ' ').toUpperCase(Locale.ROOT);
    };
  }
}
