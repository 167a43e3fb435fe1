package dev.readproof.gate;

import dev.readproof.gate.schema.load.HostingPlatform;
import dev.readproof.gate.schema.load.MigrateCommand;
import dev.readproof.gate.schema.load.Project;
import dev.readproof.policy.PolicyFile;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of {@code verify} that describe a team's own database. */
final class ProjectOptions {
  private static final int MIGRATE_SECONDS = 600;

  @Option(
      names = "--migrate",
      paramLabel = "COMMAND",
      description = "Runs your migration tool; {url} or {jdbc-url} stands for the database.")
  private @Nullable String migrate;

  @Option(
      names = "--migrate-timeout",
      paramLabel = "SECONDS",
      description = "After this it is stopped (" + MIGRATE_SECONDS + ").")
  private @Nullable Integer migrateSeconds;

  @Option(
      names = "--schema",
      paramLabel = "PATH",
      description = "A dump, or a folder of migrations. Repeatable; runs before --migrate.")
  private List<Path> schemas = new ArrayList<>();

  @Option(
      names = "--before",
      paramLabel = "FILE",
      description = "SQL that runs first, such as roles. Repeatable.")
  private List<Path> before = new ArrayList<>();

  @Option(
      names = "--platform",
      paramLabel = "supabase",
      description = "Start from that platform's roles, schemas and default privileges.")
  private @Nullable String platform;

  @Option(names = "--grants", paramLabel = "FILE", description = "SQL that makes the role.")
  private @Nullable Path grants;

  @Option(names = "--role", paramLabel = "NAME", description = "The login that must not write.")
  private @Nullable String role;

  @Option(
      names = "--policy",
      paramLabel = "FILE",
      description = "Tests this policy by experiment. Its role stands in for --role.")
  private @Nullable Path policy;

  @Option(
      names = "--waivers",
      paramLabel = "FILE",
      description = "Accepted findings, as for audit.")
  private @Nullable Path waivers;

  boolean isGiven() {
    return migrate != null || !schemas.isEmpty();
  }

  void check() {
    VerifyCommand.require(
        isGiven()
            || (before.isEmpty()
                && Stream.of(platform, grants, role, policy, waivers).allMatch(Objects::isNull)),
        "--before, --platform, --grants, --role, --policy and --waivers need --schema or --migrate.");
    VerifyCommand.require(
        !isGiven() || role != null || policy != null,
        (migrate == null ? "--schema" : "--migrate") + " needs --role or --policy.");
    VerifyCommand.require(migrate == null || !migrate.isBlank(), "--migrate needs a command.");
    VerifyCommand.require(
        migrateSeconds == null || (migrate != null && migrateSeconds > 0),
        "--migrate-timeout needs --migrate, and must be at least 1.");
    VerifyCommand.require(
        platform == null || platform.equalsIgnoreCase("supabase"),
        "The only --platform is supabase.");
  }

  /** The folder of the {@code reports} may lie among the migrations, and is none of them. */
  Project toProject(Path reports) {
    Duration limit =
        Duration.ofSeconds(Objects.requireNonNullElse(migrateSeconds, MIGRATE_SECONDS));
    Project.GivenPolicy given =
        policy == null ? null : new Project.GivenPolicy(policy, PolicyFile.read(policy));
    String login = given == null ? Objects.requireNonNull(role) : given.content().main().role();
    VerifyCommand.require(
        role == null || role.equals(login),
        "The policy's role is " + login + ". Leave out --role.");
    return new Project(
        platform == null ? null : HostingPlatform.SUPABASE,
        before,
        schemas,
        migrate == null ? null : new MigrateCommand(migrate, limit),
        grants,
        login,
        waivers,
        given,
        List.of(reports));
  }
}
