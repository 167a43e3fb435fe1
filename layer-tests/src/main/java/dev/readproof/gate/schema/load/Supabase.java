package dev.readproof.gate.schema.load;

import dev.readproof.gate.schema.load.script.ScriptStep;
import dev.readproof.text.Resources;
import java.sql.SQLException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Plays Supabase's part while a project loads. */
final class Supabase {
  private static final Pattern EXTENSION =
      ScriptStep.pattern("(CREATE|DROP) EXTENSION (?:IF (?:NOT )?EXISTS )?" + ScriptStep.NAME);

  /** These give rights to every role. Each is known by its schema, and has a script of its name. */
  private static final Map<String, String> WITH_GRANTS = Map.of("pg_cron", "cron", "pg_net", "net");

  /** These give no writes, so nothing need stand in for them until a migration calls one. */
  private static final Set<String> WITHOUT_GRANTS =
      Set.of(
          "http",
          "hypopg",
          "index_advisor",
          "pg_graphql",
          "pg_jsonschema",
          "pgaudit",
          "pgjwt",
          "pgsodium",
          "pgtap",
          "plpgsql_check",
          "supabase_vault");

  private final Set<String> extensions = new LinkedHashSet<>();

  /** Makes an empty database like a new one there. */
  Supabase(LoadSession session) throws SQLException {
    session.run(script("platform"));
  }

  /** Does the step's work if it creates or drops an extension that needs a stand-in. */
  boolean standsInFor(ScriptStep step, LoadSession session) throws SQLException {
    Matcher statement = EXTENSION.matcher(step.text());
    if (!statement.lookingAt()) {
      return false;
    }
    String name = ScriptStep.unquoted(statement.group(2));
    String schema = WITH_GRANTS.get(name);
    if (schema == null
        && (!WITHOUT_GRANTS.contains(name)
            || session.run("SELECT name FROM pg_catalog.pg_available_extensions").contains(name))) {
      return false;
    }
    boolean create = statement.group(1).equalsIgnoreCase("CREATE");
    if (create) {
      extensions.add(name);
    } else {
      extensions.remove(name);
    }
    if (schema != null) {
      session.run(create ? script(name) : "DROP SCHEMA IF EXISTS " + schema + " CASCADE");
    }
    return true;
  }

  /**
   * There a migration does not run as a superuser, so its REVOKE of what Supabase's own roles
   * granted only draws a warning.
   */
  void restoreItsGrants(LoadSession session) throws SQLException {
    session.run(script("kept-grants"));
    for (String name : extensions) {
      if (WITH_GRANTS.containsKey(name)) {
        session.run(script(name));
      }
    }
  }

  /** The extensions that the files created and that are not really there. */
  List<String> extensions() {
    return List.copyOf(extensions);
  }

  private static String script(String name) {
    return Resources.read(Supabase.class, "supabase/" + name + ".sql");
  }
}
