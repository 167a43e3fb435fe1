package dev.readproof.gate.schema.load;

import dev.readproof.gate.model.Omission;
import dev.readproof.gate.schema.load.folder.MigrationTool;
import dev.readproof.gate.schema.load.folder.Migrations;
import dev.readproof.gate.schema.load.script.Script;
import dev.readproof.gate.schema.load.script.ScriptReader;
import dev.readproof.gate.schema.load.script.ScriptStep;
import dev.readproof.gate.testdb.DisposablePostgres;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A team's dumps, migrations and grants, read and ready to load. */
public final class SchemaFiles {
  /**
   * What loading left.
   *
   * @param standIns roles that the files use and do not define
   * @param extensions those that a stand-in of the platform took the place of
   */
  public record Loaded(String database, List<String> standIns, List<String> extensions) {}

  private final Project project;
  private final List<Migrations> schema = new ArrayList<>();
  private final List<Migrations> grants = new ArrayList<>();
  private final List<Omission> leftOut = new ArrayList<>();
  private final @Nullable HostingPlatform platform;

  /** Reads every file, so that a fault in one is reported before any server starts. */
  public SchemaFiles(Project project) {
    this.project = project;
    List<Path> given = new ArrayList<>(project.paths());
    Stream.ofNullable(project.waivers()).forEach(given::add);
    Stream.ofNullable(project.policy()).forEach(policy -> given.add(policy.file()));
    given.addAll(project.ignored());
    ScriptReader reader =
        new ScriptReader(project.paths().stream().map(Project::folderOf).toList());
    project.before().forEach(file -> schema.add(Migrations.ofFile(file, reader)));
    for (Path path : project.schemas()) {
      if (Files.isDirectory(path)) {
        Migrations folder = Migrations.ofFolder(path, given, reader);
        if (folder.tool() == MigrationTool.SUPABASE) {
          addFilesBeside(path, given, reader);
        }
        schema.add(folder);
      } else {
        schema.add(Migrations.ofFile(path, reader));
      }
    }
    Stream.ofNullable(project.grants())
        .forEach(file -> grants.add(Migrations.ofFile(file, reader)));
    Stream.concat(schema.stream(), grants.stream()).forEach(each -> leftOut.addAll(each.leftOut()));
    platform =
        SupabaseSigns.areIn(project, stepsOf(schema))
            ? HostingPlatform.SUPABASE
            : project.platform();
    ProgramCheck programs = new ProgramCheck();
    scripts().forEach(script -> script.steps().forEach(programs::check));
  }

  /** Supabase runs the roles before the migrations, and the seed only where it is asked to. */
  private void addFilesBeside(Path migrations, List<Path> given, ScriptReader reader) {
    Path roles = migrations.resolve("../roles.sql").normalize();
    Path seed = migrations.resolve("../seed.sql").normalize();
    List<String> names = given.stream().map(Script::nameOf).toList();
    if (Files.exists(roles) && !names.contains(Script.nameOf(roles))) {
      schema.add(Migrations.ofFile(roles, reader));
    }
    if (Files.exists(seed) && !names.contains(Script.nameOf(seed))) {
      leftOut.add(new Omission(Script.nameOf(seed), "It is a seed, not a migration."));
    }
  }

  public @Nullable HostingPlatform platform() {
    return platform;
  }

  /** Each file and command, in the order in which it runs. */
  public List<String> filesRun() {
    List<String> names = new ArrayList<>(namesOf(schema));
    if (project.migrate() != null) {
      names.add("The --migrate command");
    }
    names.addAll(namesOf(grants));
    return names;
  }

  public List<Omission> leftOut() {
    return leftOut;
  }

  public Origins origins() {
    return new Origins(scripts());
  }

  public Loaded loadInto(DisposablePostgres postgres) throws SQLException {
    try (Databases databases = new Databases(postgres)) {
      Loading loading = new Loading(databases, platform);
      loading.standIns().await(stepsOf(grants), databases.session());
      for (String role : project.roles()) {
        if (project.migrate() == null || mayDefine(role)) {
          loading.standIns().awaitLogin(role, databases.session());
        }
      }
      for (Migrations migrations : schema) {
        loading.run(migrations);
      }
      if (project.migrate() != null) {
        new MigrateRun(project.migrate(), postgres, databases).run(project.schemas().isEmpty());
      }
      databases.openTheLoadedOne();
      for (Migrations file : grants) {
        loading.run(file);
      }
      String database = databases.openTheLoadedOne();
      return new Loaded(database, loading.finish(project.roles()), loading.extensions());
    }
  }

  /** If no file does, the team's tool must, and a stand-in would be in its way. */
  private boolean mayDefine(String role) {
    return Stream.concat(stepsOf(schema).stream(), stepsOf(grants).stream())
        .anyMatch(
            step ->
                RoleStatements.definedBy(step).contains(role)
                    || (RoleStatements.isCodeThatNames(role, step)
                        && RoleStatements.createsSomeRole(step)));
  }

  private List<Script> scripts() {
    return Stream.concat(schema.stream(), grants.stream())
        .flatMap(migrations -> migrations.scripts().stream())
        .toList();
  }

  private static List<ScriptStep> stepsOf(List<Migrations> inputs) {
    return inputs.stream()
        .flatMap(migrations -> migrations.scripts().stream())
        .flatMap(script -> script.steps().stream())
        .toList();
  }

  private static List<String> namesOf(List<Migrations> inputs) {
    List<String> names = new ArrayList<>();
    for (Migrations migrations : inputs) {
      for (Script script : migrations.scripts()) {
        names.add(script.name());
        script.included().forEach(file -> names.add(Script.nameOf(file)));
      }
    }
    return names;
  }
}
