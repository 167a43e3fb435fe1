package dev.readproof.gate;

import dev.readproof.gate.cases.Cases;
import dev.readproof.gate.model.Cell;
import dev.readproof.gate.model.Provenance;
import dev.readproof.gate.model.Result;
import dev.readproof.gate.run.ForeignServer;
import dev.readproof.gate.run.LayerGate;
import dev.readproof.gate.run.ServerGate;
import dev.readproof.gate.run.Setup;
import dev.readproof.gate.testdb.PostgresSource;
import dev.readproof.support.TestDatabase;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Runs the gate inside a test. */
final class Gate {
  static final Setup SETUP = Setup.standard(PostgresSource.embedded(TestDatabase.MAJOR));

  private static final Provenance PROVENANCE = Provenance.capture(List.of("verify"));
  private static final Map<Integer, Result> WHOLE_RUNS = new ConcurrentHashMap<>();

  private Gate() {}

  /** Every case in every variant, run once for all the tests that ask. */
  static Result wholeRun(int major) {
    return WHOLE_RUNS.computeIfAbsent(
        major, key -> layers(Setup.standard(PostgresSource.embedded(major))));
  }

  static Result layers(Setup setup, String... cases) {
    return LayerGate.run(setup, select(setup, cases), PROVENANCE, line -> {});
  }

  static Result server(Setup setup, ForeignServer server, String... cases) {
    return ServerGate.run(setup, List.of(server), select(setup, cases), PROVENANCE, line -> {});
  }

  static Cell cell(Result result, String id, String column) {
    return result.cases().stream()
        .filter(each -> each.id().equals(id))
        .flatMap(each -> each.cells().stream())
        .filter(cell -> cell.column().equals(column))
        .findFirst()
        .orElseThrow(() -> new AssertionError(id + " did not run: " + result.problems()));
  }

  private static Cases select(Setup setup, String... cases) {
    return Cases.load(setup.home()).select(List.of(cases));
  }
}
