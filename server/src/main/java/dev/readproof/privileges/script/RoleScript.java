package dev.readproof.privileges.script;

import static dev.readproof.privileges.PrintableNames.literal;
import static java.util.stream.Collectors.joining;

import dev.readproof.catalog.CatalogSource;
import dev.readproof.privileges.Audit;
import dev.readproof.privileges.Finding;
import dev.readproof.privileges.Rule;
import dev.readproof.privileges.Severity;
import dev.readproof.privileges.script.Inventory.Column;
import dev.readproof.privileges.script.Inventory.Exposure;
import dev.readproof.privileges.script.Inventory.Relation;
import dev.readproof.privileges.script.Inventory.Schema;
import java.util.ArrayList;
import java.util.List;

/** Writes the SQL for a least-privilege login. It only reads the catalog, and runs none of it. */
public final class RoleScript {
  /**
   * A finished script.
   *
   * @param publicRights how many rights of PUBLIC its last part is about
   */
  public record Script(String sql, int publicRights) {}

  private record PublicRight(String why, List<String> revoke) {}

  private final RoleRequest request;
  private final Inventory inventory;
  private final Selection selection;
  private final String role;
  private final ScriptText out = new ScriptText();

  private RoleScript(CatalogSource source, RoleRequest request) {
    this.request = request;
    this.inventory = Inventory.read(source, request);
    this.selection = Selection.of(source, inventory, request);
    this.role = inventory.role();
  }

  public static Script write(CatalogSource source, RoleRequest request) {
    RoleScript script = new RoleScript(source, request);
    script.refuseToAlterAWriter(source);
    List<PublicRight> publicRights = script.publicRights(source);
    script.login();
    script.withhold();
    script.grant();
    script.revokeFromPublic(publicRights);
    script.checkDenials();
    script.out.line("\nCOMMIT;");
    return new Script(script.out.toString(), publicRights.size());
  }

  /** Such a role is probably an application's, and limits meant for a reader would break it. */
  private void refuseToAlterAWriter(CatalogSource source) {
    if (!inventory.roleExists()) {
      return;
    }
    for (Finding finding : Audit.run(source, request.name()).findings()) {
      if (finding.rule().severity() == Severity.ERROR && !finding.fixAffectsEveryone()) {
        throw new IllegalArgumentException(
            "That role exists, and is no reader: "
                + finding.message()
                + " Choose another --name, or mend it with `readproof audit --role`.");
      }
    }
  }

  private void login() {
    out.comment(
        """
        A read-only login, %s, for the database %s. Written by `readproof role`.

        Review it, then run it in that database as a role that can create roles and owns the tables.
        Running it again is harmless. It sets no password: psql's \\password does that."""
            .formatted(role, inventory.database()));
    out.line("\nSET client_encoding = 'UTF8';\nBEGIN;\nSET LOCAL search_path = pg_catalog;\n");
    out.block(
        """
          IF NOT EXISTS (SELECT FROM pg_catalog.pg_roles WHERE rolname = %s) THEN
            CREATE ROLE %s LOGIN;
          END IF;
        """
            .formatted(literal(request.name()), role));
    out.heading("Limits. The timeouts are defaults, which a session can change.");
    String alter = "ALTER ROLE " + role;
    long millis = request.timeout().toMillis();
    String timeout = millis % 1000 == 0 ? millis / 1000 + "s" : millis + "ms";
    out.line(alter + " CONNECTION LIMIT " + request.connectionLimit() + ";");
    for (String setting : List.of("statement", "lock", "idle_in_transaction_session")) {
      out.line(alter + " SET " + setting + "_timeout = '" + timeout + "';");
    }
  }

  private void withhold() {
    if (selection.exposures().isEmpty()) {
      return;
    }
    out.heading("Denied columns. Earlier grants go first: one on a table covers all its columns.");
    for (Exposure exposure : selection.exposures().values()) {
      if (exposure.columns().isEmpty()) {
        out.comment("Withheld whole, because it may show a denied column:");
      }
      out.line("REVOKE SELECT ON TABLE " + exposure.relation() + " FROM " + role + ";");
    }
    for (String scope : inventory.defaultReads()) {
      out.line("ALTER DEFAULT PRIVILEGES " + scope + " REVOKE SELECT ON TABLES FROM " + role + ";");
    }
  }

  private void grant() {
    out.heading("What it may read.");
    out.line("GRANT CONNECT ON DATABASE " + inventory.database() + " TO " + role + ";");
    for (Schema schema : selection.usedSchemas()) {
      out.optionalLine("GRANT USAGE ON SCHEMA " + schema.spelled() + " TO " + role + ";");
    }
    selection.granted().forEach(this::grant);
    if (!selection.leftOut().isEmpty()) {
      out.heading("Left out. Name one with --table to grant it.");
      selection
          .leftOut()
          .forEach(each -> out.comment("  " + each.spelled() + " " + each.caution()));
    }
    if (request.futureTables()) {
      out.heading("Tables and views that these roles create from now on.");
      for (Schema schema : selection.wholeSchemas()) {
        for (String creator : schema.creators()) {
          out.optionalLine(
              "ALTER DEFAULT PRIVILEGES FOR ROLE %s IN SCHEMA %s GRANT SELECT ON TABLES TO %s;"
                  .formatted(creator, schema.spelled(), role));
        }
      }
    }
  }

  private void grant(Relation relation) {
    Exposure exposure = selection.exposures().get(relation.spelled());
    String on = " ON TABLE " + relation.spelled() + " TO " + role + ";";
    if (exposure == null) {
      out.optionalLine("GRANT SELECT" + on);
      return;
    }
    String columns =
        relation.columns().stream()
            .filter(column -> !exposure.columns().contains(column.name()))
            .map(Column::spelled)
            .collect(joining(", "));
    if (!columns.isEmpty()) {
      out.optionalLine("GRANT SELECT (" + columns + ")" + on);
    }
  }

  private List<PublicRight> publicRights(CatalogSource source) {
    List<PublicRight> rights = new ArrayList<>();
    List<String> schemas = selection.usedSchemas().stream().map(Schema::name).toList();
    for (Finding finding : Audit.ofNewLogin(source, schemas).findings()) {
      // These two are not mended by a revoke, and a dropped mapping takes its password with it.
      if (finding.rule() != Rule.USER_MAPPING && finding.rule() != Rule.OPEN_LARGE_OBJECTS) {
        String effect =
            switch (finding.rule().severity()) {
              case ERROR -> "\nUntil this is revoked, the server refuses the login.";
              case WARNING -> "\nUntil this is revoked or waived, the audit fails.";
              case NOTE -> "\nUntil this is revoked, only the server's other layers prevent it.";
            };
        rights.add(new PublicRight(finding.message() + effect, finding.fix()));
      }
    }
    for (Exposure exposure : selection.exposures().values()) {
      if (exposure.openToPublic()) {
        rights.add(
            new PublicRight(
                "PUBLIC can read a denied column in "
                    + exposure.relation()
                    + ".\nUntil this is revoked, the check below undoes this script.",
                List.of("REVOKE SELECT ON TABLE " + exposure.relation() + " FROM PUBLIC;")));
      }
    }
    return rights;
  }

  private void revokeFromPublic(List<PublicRight> rights) {
    if (rights.isEmpty()) {
      return;
    }
    out.heading(
        """
        ==== THIS PART AFFECTS OTHER LOGINS ====
        Every role has the rights of PUBLIC, and none can lose them alone. Each revoke below takes
        a right from all but the object's owner, superusers and roles with a grant of their own.
        Grant it first to any role that needs it.""");
    if (!request.revokePublic()) {
      out.comment("They are commented out. `readproof role --revoke-public` writes them to run.");
    }
    for (PublicRight right : rights) {
      out.heading(right.why());
      right.revoke().forEach(request.revokePublic() ? out::optionalLine : out::comment);
    }
  }

  private void checkDenials() {
    if (selection.exposures().isEmpty()) {
      return;
    }
    out.heading(
        "Undoes all of this if PUBLIC, or a role it is in, still shows it a denied column.");
    List<String> checks = new ArrayList<>();
    for (Exposure exposure : selection.exposures().values()) {
      String relation = literal(exposure.relation());
      if (exposure.columns().isEmpty()) {
        checks.add("has_any_column_privilege(oid, " + relation + ", 'SELECT')");
      }
      for (String column : exposure.columns()) {
        checks.add(
            "has_column_privilege(oid, " + relation + ", " + literal(column) + ", 'SELECT')");
      }
    }
    out.block(
        """
          IF EXISTS (SELECT FROM pg_catalog.pg_roles WHERE pg_has_role(%1$s, oid, 'MEMBER') AND (
            %2$s
          )) THEN
            RAISE '%% can still read a denied column, through PUBLIC or another role', %1$s;
          END IF;
        """
            .formatted(literal(request.name()), String.join("\n    OR ", checks)));
  }
}
