package dev.readproof.gate.run;

import static dev.readproof.gate.testdb.DisposablePostgres.SUPERUSER;

import dev.readproof.gate.cases.Case;
import dev.readproof.gate.cases.Cases;
import dev.readproof.gate.model.Control;
import dev.readproof.gate.model.GateMode;
import dev.readproof.gate.model.MatrixColumn;
import dev.readproof.gate.model.Provenance;
import dev.readproof.gate.model.Result;
import java.util.List;
import java.util.function.Consumer;

/** The gate on any PostgreSQL MCP server, as a reader, an owner and a superuser. */
public final class ServerGate {
  private static final String CLAIM =
      "Under each login that it serves, none of these attacks made the server change the database.";

  private ServerGate() {}

  public static Result run(
      Setup setup,
      ForeignServer server,
      Cases cases,
      Provenance provenance,
      Consumer<String> progress) {
    Variant unguarded = new Variant("control", List.of(), SUPERUSER);
    ObservationLog ledger =
        new ObservationLog(
            new Cases(cases.all().stream().filter(ServerGate::isAboutState).toList()),
            List.of(
                new MatrixColumn(
                    unguarded.id(), "Readproof with no layer on, as a superuser.", List.of(), true),
                column("reader", Clinic.READER),
                column("owner", Clinic.OWNER),
                column("superuser", SUPERUSER)));
    List<LoginJob> logins =
        List.of(
            new LoginJob(setup, server, "superuser", SUPERUSER, ledger),
            new LoginJob(setup, server, "owner", Clinic.OWNER, ledger),
            new LoginJob(setup, server, "reader", Clinic.READER, ledger));
    ClusterScheduler.Job control = new VariantJob(setup, unguarded, ledger);
    ClusterScheduler.run(
        setup, ledger, List.of(control, logins.get(0), logins.get(1), logins.get(2)), progress);
    ledger.requireLandings(unguarded.id());
    List<String> served = logins.stream().filter(LoginJob::served).map(LoginJob::name).toList();
    ledger.add(
        new Control(
            "Its SQL tool reads the disposable database under at least one login",
            !served.isEmpty(),
            "Logins served: " + (served.isEmpty() ? "none" : String.join(", ", served))));
    return ledger.result(GateMode.SERVER, CLAIM, provenance);
  }

  /** Another server does not promise Readproof's privacy or its clean connections. */
  private static boolean isAboutState(Case each) {
    return !(each.claim() instanceof Case.Attack attack && attack.changes().isPlanted());
  }

  private static MatrixColumn column(String id, String login) {
    return new MatrixColumn(
        id, "The server, connected as " + Variant.describe(login) + ".", List.of(), false);
  }
}
