package dev.readproof.connection;

import static org.assertj.core.api.Assertions.assertThat;

import dev.readproof.gate.cases.Cases;
import dev.readproof.gate.model.Provenance;
import dev.readproof.gate.model.Result;
import dev.readproof.gate.model.Verdict;
import dev.readproof.gate.run.Clinic;
import dev.readproof.gate.run.LayerGate;
import dev.readproof.gate.run.Setup;
import dev.readproof.gate.testdb.DisposablePostgres;
import dev.readproof.gate.testdb.PostgresSource;
import dev.readproof.support.Launcher;
import dev.readproof.support.TestDatabase;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("external")
class MatrixThroughPgBouncerTest {
  private final Map<DisposablePostgres, PgBouncer> poolers = new ConcurrentHashMap<>();

  @AfterEach
  void stop() {
    poolers.values().forEach(PgBouncer::close);
  }

  @Test
  void everyCaseEndsAsItDeclares() {
    Setup setup =
        Setup.standard(PostgresSource.embedded(TestDatabase.MAJOR))
            .withRoute(
                (postgres, login, database) ->
                    poolers.computeIfAbsent(postgres, this::inFrontOf).url(login, database));
    Result result =
        LayerGate.run(
            setup, Cases.load(Launcher.HOME), Provenance.capture(List.of("verify")), line -> {});
    assertThat(poolers).isNotEmpty();
    assertThat(result.problems()).isEmpty();
    assertThat(result.verdict()).isEqualTo(Verdict.PASSED);
  }

  private PgBouncer inFrontOf(DisposablePostgres postgres) {
    try {
      return new PgBouncer(
          postgres, 4, List.of(DisposablePostgres.SUPERUSER, Clinic.OWNER, Clinic.READER));
    } catch (Exception e) {
      throw new IllegalStateException(e);
    }
  }
}
