package dev.readproof.gate.schema.load;

import dev.readproof.gate.schema.load.folder.SupabaseFolder;
import dev.readproof.gate.schema.load.script.Script;
import dev.readproof.gate.schema.load.script.ScriptStep;
import dev.readproof.text.Resources;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A hosted PostgreSQL whose new databases are not empty. */
public enum HostingPlatform {
  SUPABASE;

  private static final Pattern USES_SUPABASE =
      ScriptStep.pattern(
          "\\bauth\"?\\.\"?(users\\b|(uid|jwt|role)\"?\\()|\\bstorage\"?\\.\"?(objects|buckets)\\b"
              + "|\\b(supabase_(realtime|admin|auth_admin|vault)|service_role)\\b");
  private static final Pattern BRINGS_ITS_OWN =
      ScriptStep.pattern("\\bCREATE SCHEMA (IF NOT EXISTS )?\"?(auth|storage)\\b");
  private static final Pattern EXTENSION =
      ScriptStep.pattern("CREATE EXTENSION (?:IF NOT EXISTS )?" + ScriptStep.NAME);

  /** Extensions that a project finds on Supabase, each with the SQL that stands in for it. */
  private static final Map<String, String> STAND_INS =
      Map.of(
          "pg_cron", Resources.read(HostingPlatform.class, "supabase/pg_cron.sql"),
          "pg_net", Resources.read(HostingPlatform.class, "supabase/pg_net.sql"),
          "pg_graphql", "CREATE SCHEMA IF NOT EXISTS graphql",
          "pgjwt", "CREATE SCHEMA IF NOT EXISTS extensions",
          "pgsodium", "CREATE SCHEMA IF NOT EXISTS pgsodium",
          "supabase_vault", "CREATE SCHEMA IF NOT EXISTS vault");

  /** The platform that was asked for, or that the project is plainly written for. */
  static Optional<HostingPlatform> of(Project project, List<Script> scripts) {
    boolean plainly =
        project.schemas().stream().anyMatch(path -> SupabaseFolder.around(path).isPresent())
            || (project.migrate() != null && runsInASupabaseProject(project.migrate()))
            || (scripts.stream().anyMatch(script -> script.mentions(USES_SUPABASE))
                && scripts.stream().noneMatch(script -> script.mentions(BRINGS_ITS_OWN)));
    return Optional.ofNullable(plainly ? SUPABASE : project.platform());
  }

  private static boolean runsInASupabaseProject(MigrateCommand migrate) {
    return migrate.command().matches("(?s)(.*[\\s/=:'\"])?supabase([\\s/@].*)?")
        || Files.isDirectory(Path.of("supabase/migrations"))
        || Files.exists(Path.of("supabase/config.toml"));
  }

  /** The SQL that makes an empty database like a new one there. */
  String setup() {
    return Resources.read(HostingPlatform.class, "supabase/platform.sql");
  }

  /** The extension that the step creates, if the gate has a stand-in for it. */
  Optional<String> extensionOf(ScriptStep step) {
    Matcher extension = EXTENSION.matcher(step.text());
    return extension.lookingAt()
        ? Optional.of(ScriptStep.unquoted(extension.group(1))).filter(STAND_INS::containsKey)
        : Optional.empty();
  }

  /** SQL that gives the extension's tables and grants, and can be run twice. */
  String standInFor(String extension) {
    return Objects.requireNonNull(STAND_INS.get(extension));
  }
}
