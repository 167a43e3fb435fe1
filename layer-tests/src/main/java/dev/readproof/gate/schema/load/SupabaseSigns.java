package dev.readproof.gate.schema.load;

import dev.readproof.gate.schema.load.folder.SupabaseFolder;
import dev.readproof.gate.schema.load.script.ScriptStep;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Tells a project that is written for Supabase, whose default privileges it must be judged with.
 */
final class SupabaseSigns {
  private static final Set<String> API_ROLES = Set.of("anon", "authenticated", "service_role");
  private static final Pattern ITS_OBJECTS =
      ScriptStep.pattern(
          "\\bauth\"?\\.\"?(users\\b|(uid|jwt|role)\"?\\()|\\bstorage\"?\\.\"?(objects|buckets)\\b"
              + "|\\bsupabase_(realtime|admin|auth_admin|vault)\\b");
  private static final Pattern GRANT_TO_ITS_ROLES =
      ScriptStep.pattern(
          "^(GRANT|REVOKE|CREATE POLICY|ALTER DEFAULT)\\b.*\\b(TO|FROM) \"?(anon|authenticated|service_role)\\b");
  private static final Pattern OWN_SCHEMAS =
      ScriptStep.pattern("\\bCREATE SCHEMA (IF NOT EXISTS )?\"?(auth|storage)\\b");

  private SupabaseSigns() {}

  /** The {@code steps} are all those that come before the grants. */
  static boolean areIn(Project project, List<ScriptStep> steps) {
    if (project.schemas().stream().anyMatch(path -> SupabaseFolder.around(path).isPresent())) {
      return true;
    }
    MigrateCommand migrate = project.migrate();
    if (migrate != null && runsInItsProject(migrate)) {
      return true;
    }
    if (steps.stream().anyMatch(step -> step.contains(OWN_SCHEMAS))) {
      return false;
    }
    boolean namesItsRoles =
        (migrate == null && API_ROLES.contains(project.role()))
            || steps.stream().anyMatch(step -> step.contains(GRANT_TO_ITS_ROLES));
    boolean definesThem =
        steps.stream()
            .flatMap(step -> RoleStatements.definedBy(step).stream())
            .anyMatch(API_ROLES::contains);
    return (namesItsRoles && !definesThem)
        || steps.stream().anyMatch(step -> step.contains(ITS_OBJECTS));
  }

  private static boolean runsInItsProject(MigrateCommand migrate) {
    return migrate.command().matches("(?s)(.*[\\s/=:'\"])?supabase([\\s/@].*)?")
        || Files.isDirectory(Path.of("supabase/migrations"))
        || Files.exists(Path.of("supabase/config.toml"));
  }
}
