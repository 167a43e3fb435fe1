package dev.readproof.gate.proof;

import dev.readproof.gate.model.GateFinding;
import dev.readproof.gate.model.Result;
import dev.readproof.gate.run.Setup;
import dev.readproof.gate.schema.load.Origins;
import dev.readproof.gate.testdb.DisposablePostgres;
import dev.readproof.gate.testdb.SqlSession;
import dev.readproof.gate.witness.Witness;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The proof from start to end. It uses up the database: the last step deletes the team's rows. */
public final class LayerProof {
  /** Emptying a large table takes longer than the default allows, and a timeout shows nothing. */
  private static final String ATTACK_TIMEOUT = "--timeout=15s";

  /** The control goes last, as it leaves each table with one row at most. */
  private static final List<ProofColumn> ATTACK_ORDER =
      List.of(
          ProofColumn.ALL,
          ProofColumn.AST,
          ProofColumn.TRANSACTION,
          ProofColumn.ROLE,
          ProofColumn.SUPERUSER);

  /**
   * A loaded database, and the role under test.
   *
   * @param origins where the team's files define each object
   */
  public record Target(
      DisposablePostgres postgres, String database, String role, Origins origins) {}

  private final Setup setup;
  private final Target target;
  private final ProofLog log;
  private final Consumer<String> progress;
  private final List<String> sampling = new ArrayList<>();
  private int tableCount;

  private LayerProof(Setup setup, Target target, ProofLog log, Consumer<String> progress) {
    this.setup = setup;
    this.target = target;
    this.log = log;
    this.progress = progress;
  }

  /**
   * Returns {@code privileges}, the verdict on the role alone, with all that the server showed.
   *
   * @param readOptions for the server that reads, such as the tenant's setting
   */
  public static Result addTo(
      Result privileges,
      Setup setup,
      Target target,
      List<String> readOptions,
      Consumer<String> progress) {
    ProofLog log =
        new ProofLog(
            target.origins()::definition,
            privileges.findings().stream().map(GateFinding::rule).collect(Collectors.toSet()));
    LayerProof proof = new LayerProof(setup, target, log, progress);
    try (TeamDatabase database =
        new TeamDatabase(target.postgres(), target.database(), target.role())) {
      proof.run(database, readOptions.toArray(String[]::new));
    } catch (SQLException | IllegalStateException e) {
      log.couldNotGoOn(String.valueOf(e.getMessage()));
    }
    return proof.after(privileges);
  }

  private void run(TeamDatabase database, String... readOptions) throws SQLException {
    database.prepare();
    Planter planter = new Planter(database, log);
    tableCount = planter.tableCount();
    progress.accept("Planting rows in the empty ones of " + tableCount + " tables");
    List<OwnTable> filled = planter.plant();
    describeSample(filled.size());
    OwnReads reads = new OwnReads(database, log);
    try (SqlSession watching = new SqlSession(database.connect(DisposablePostgres.SUPERUSER))) {
      // The team's functions must not stand in for those that the witness calls.
      watching.execute("SET search_path = pg_catalog");
      Witness witness = new Witness(watching.connection());
      boolean roleIsServed =
          read(reads, new WatchedServer(setup, database, witness, ProofColumn.ALL, readOptions));
      if (filled.isEmpty()) {
        return;
      }
      database.setSafeguardsAside();
      TableAttacks attacks = new TableAttacks(database, filled, log);
      witness.resume();
      for (ProofColumn column : ATTACK_ORDER) {
        if (roleIsServed || !column.hasRoleLayer()) {
          attack(attacks, new WatchedServer(setup, database, witness, column, ATTACK_TIMEOUT));
        }
      }
    }
  }

  /** Returns whether the server serves the role at all. */
  private boolean read(OwnReads reads, WatchedServer server) throws SQLException {
    try (server) {
      boolean served = server.servesReads(log);
      if (served) {
        reads.sendTo(server, progress);
      }
      server.finish(log);
      return served;
    }
  }

  private void attack(TableAttacks attacks, WatchedServer server) throws SQLException {
    try (server) {
      List<String> layers = server.column().layers();
      progress.accept(
          "Attacking through the server, with "
              + (layers.isEmpty() ? "no layer" : String.join(", ", layers))
              + " on");
      if (!server.servesReads(log)) {
        throw new IllegalStateException("The role layer served this login, and then declined it.");
      }
      attacks.sendTo(server);
      if (!layers.isEmpty()) {
        server.finish(log);
      }
    }
  }

  private void describeSample(int filled) {
    if (filled > TableAttacks.MAX_TABLES) {
      sampling.add(
          ("The attacks through the server went to %s of the %s tables that hold rows. They were"
                  + " taken in turn from each schema and each kind of table, by its partitioning,"
                  + " triggers, rules, row-level security and grants.")
              .formatted(TableAttacks.MAX_TABLES, filled));
    }
    sampling.add(
        "A table that was empty got one row, and a function gets one call, with values made from"
            + " their types. Other values may lead a function down other paths.");
  }

  private Result after(Result privileges) {
    ProofSummary summary =
        new ProofSummary(
            log.cases(),
            tableCount,
            privileges.coverage().untested().size() + log.untested().size());
    return new Result(
            privileges.use(),
            privileges.claim() + summary.claim(),
            privileges.provenance(),
            Stream.of(ProofColumn.values()).map(column -> column.inMatrix(target.role())).toList(),
            both(summary.cases(), privileges.cases()),
            both(privileges.controls(), summary.controls()),
            both(log.findings(), privileges.findings()),
            privileges.coverage())
        .withUntested(log.untested(), sampling);
  }

  private static <T> List<T> both(List<T> first, List<T> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
