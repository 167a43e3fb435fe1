package dev.readproof.gate.schema;

import dev.readproof.error.Refusal;
import dev.readproof.gate.model.CaseResult;
import dev.readproof.gate.model.Control;
import dev.readproof.gate.model.GateFinding;
import dev.readproof.gate.model.GateMode;
import dev.readproof.gate.model.Provenance;
import dev.readproof.gate.model.Result;
import dev.readproof.gate.schema.load.LoadFailure;
import dev.readproof.gate.schema.load.Origins;
import dev.readproof.gate.schema.load.SchemaFiles;
import dev.readproof.gate.testdb.DisposablePostgres;
import dev.readproof.gate.testdb.PostgresSource;
import dev.readproof.privileges.Waiver;
import dev.readproof.privileges.Waivers;
import dev.readproof.text.Resources;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** {@code verify --schema}: loads a team's files, audits their role, and fires writes as it. */
public final class SchemaGate {
  private static final Map<String, String> SETTINGS =
      Map.of("max_locks_per_transaction", "1024", "max_connections", "20", "autovacuum", "off");

  /**
   * A dump's foreign servers and subscriptions point at real databases. With a service that does
   * not exist, the server's libpq fails before it connects to any.
   */
  private static final Map<String, String> NO_WAY_OUT =
      Map.of("PGSERVICE", "readproof-connects-to-no-other-database");

  private final SchemaFiles files;
  private final String role;
  private final List<Waiver> waivers;

  private SchemaGate(SchemaFiles files, String role, List<Waiver> waivers) {
    this.files = files;
    this.role = role;
    this.waivers = waivers;
  }

  /** Bad input gives an inconclusive result, not an exception. */
  public static Result run(
      PostgresSource source,
      Path schema,
      @Nullable Path grants,
      String role,
      @Nullable Path waivers,
      Provenance provenance) {
    Provenance inputs = withInputs(provenance, schema, grants, waivers);
    try {
      SchemaGate gate =
          new SchemaGate(
              new SchemaFiles(schema, grants),
              role,
              waivers == null ? List.of() : Waivers.read(waivers));
      try (DisposablePostgres postgres = source.start(SETTINGS, NO_WAY_OUT)) {
        return gate.check(postgres, inputs);
      }
    } catch (LoadFailure e) {
      return Result.notRun(GateMode.SCHEMA, inputs, String.valueOf(e.getMessage()), e.location());
    } catch (SQLException | Refusal | IllegalArgumentException | IllegalStateException e) {
      return Result.notRun(GateMode.SCHEMA, inputs, String.valueOf(e.getMessage()));
    }
  }

  private static Provenance withInputs(
      Provenance provenance, Path schema, @Nullable Path grants, @Nullable Path waivers) {
    Path folder = Files.isDirectory(schema) ? schema : schema.resolveSibling(".");
    Provenance inputs = provenance.withCommit("Schema commit", folder).withHash("Schema", schema);
    inputs = grants == null ? inputs : inputs.withHash("Grants", grants);
    return waivers == null ? inputs : inputs.withHash("Waivers", waivers);
  }

  private Result check(DisposablePostgres postgres, Provenance provenance) throws SQLException {
    SchemaFiles.Loaded loaded = files.loadInto(postgres);
    Origins origins = files.origins();
    List<GateFinding> findings =
        new ArrayList<>(AuditFindings.of(postgres, loaded.database(), role, waivers, origins));
    try (LoadedDatabase database = new LoadedDatabase(postgres, loaded.database())) {
      findings.addAll(
          0, Assumptions.of(database, role, loaded.standIns(), files.unrecognised(), origins));
      database.prepare();
      GeneratedWrites writes = new GeneratedWrites(database, role, origins);
      List<CaseResult> cases = writes.run();
      return new Result(
          GateMode.SCHEMA,
          ("With this schema and these grants, PostgreSQL refuses the role %s every write generated"
                  + " for its tables, partitions, views, columns, sequences and schemas, and the"
                  + " audit finds no error or warning that is not waived.")
              .formatted(role),
          provenance
              .with("PostgreSQL", database.values("SHOW server_version").get(0))
              .with("Files loaded", Integer.toString(files.count())),
          writes.columns(),
          cases,
          List.of(GeneratedWrites.control(cases), canRead(database)),
          findings);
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
