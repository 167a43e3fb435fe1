package dev.readproof.gate.schema;

import dev.readproof.error.Refusal;
import dev.readproof.gate.model.CaseResult;
import dev.readproof.gate.model.Control;
import dev.readproof.gate.model.GateMode;
import dev.readproof.gate.model.Provenance;
import dev.readproof.gate.model.Result;
import dev.readproof.gate.proof.LayerProof;
import dev.readproof.gate.run.Setup;
import dev.readproof.gate.schema.load.LoadFailure;
import dev.readproof.gate.schema.load.Project;
import dev.readproof.gate.testdb.DisposablePostgres;
import dev.readproof.gate.testdb.PostgresSource;
import dev.readproof.gate.witness.Witness;
import dev.readproof.text.Resources;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Consumer;

/**
 * {@code verify --schema}: loads a team's files, audits their role, fires writes as it, and then
 * proves the server's layers on what was loaded.
 */
public final class SchemaGate {
  private static final Map<String, String> SETTINGS =
      Map.of(
          "max_locks_per_transaction", "1024",
          "max_connections", "40",
          "autovacuum", "off",
          // A job of pg_cron's, say, would write while the witness watches.
          "max_worker_processes", "0");

  /**
   * A dump's foreign servers and subscriptions point at real databases. With a service that does
   * not exist, the server's libpq fails before it connects to any.
   */
  private static final Map<String, String> NO_WAY_OUT =
      Map.of("PGSERVICE", "readproof-connects-to-no-other-database");

  private final String role;

  private SchemaGate(String role) {
    this.role = role;
  }

  /** Bad input gives an inconclusive result, not an exception. */
  public static Result run(
      Setup setup, Project project, Provenance provenance, Consumer<String> progress) {
    return run(
        setup.postgres().withSettings(Witness.SETTINGS),
        project,
        provenance,
        (privileges, target) -> LayerProof.addTo(privileges, setup, target, progress));
  }

  /** Stops before any server is started, for the tests of loading and of privileges. */
  static Result runWithoutServer(PostgresSource source, Project project, Provenance provenance) {
    return run(source, project, provenance, (privileges, target) -> privileges);
  }

  private static Result run(
      PostgresSource source,
      Project project,
      Provenance provenance,
      BiFunction<Result, LayerProof.Target, Result> proof) {
    Provenance inputs = project.addTo(provenance);
    try {
      ProjectLoader loader = new ProjectLoader(project);
      try (DisposablePostgres postgres = source.start(SETTINGS, NO_WAY_OUT)) {
        ProjectLoader.Loaded loaded = loader.loadInto(postgres);
        return proof.apply(
            new SchemaGate(project.role()).check(postgres, loaded, inputs),
            new LayerProof.Target(
                postgres, loaded.database(), project.role(), loaded.origins()::definition));
      }
    } catch (LoadFailure e) {
      return Result.notRun(GateMode.SCHEMA, inputs, String.valueOf(e.getMessage()), e.location());
    } catch (SQLException | Refusal | IllegalArgumentException | IllegalStateException e) {
      return Result.notRun(GateMode.SCHEMA, inputs, String.valueOf(e.getMessage()));
    }
  }

  private Result check(
      DisposablePostgres postgres, ProjectLoader.Loaded loaded, Provenance provenance)
      throws SQLException {
    try (LoadedDatabase database = new LoadedDatabase(postgres, loaded.database())) {
      database.prepare();
      GeneratedWrites writes = new GeneratedWrites(database, role, loaded.origins());
      List<CaseResult> cases = writes.run();
      Control canRead = canRead(database);
      database.execute(Resources.read(SchemaGate.class, "row-security-on.sql"));
      return new Result(
              GateMode.SCHEMA,
              ("With this schema and these grants, PostgreSQL refuses the role %s every write generated"
                      + " for its tables, partitions, views, columns, sequences and schemas, and the"
                      + " audit finds no error or warning that is not waived.")
                  .formatted(role),
              provenance
                  .with("PostgreSQL", database.values("SHOW server_version").get(0))
                  .with("Files loaded", Integer.toString(loaded.fileCount())),
              writes.columns(),
              cases,
              List.of(GeneratedWrites.control(cases), canRead),
              loaded.findings())
          .withFiles(loaded.filesRun(), loaded.leftOut())
          .withUntested(List.of(), writes.sampling());
    }
  }

  /** A role that the grants never reached would be refused everything, and prove nothing. */
  private Control canRead(LoadedDatabase database) throws SQLException {
    List<String> reads = database.values(Resources.read(SchemaGate.class, "reads.sql"));
    long served = database.fire(role, reads).stream().filter(SqlReply::succeeded).count();
    return new Control(
        "The role can read something",
        served > 0,
        "It may read %s of %s tables and views.".formatted(served, reads.size()));
  }
}
