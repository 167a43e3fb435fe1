package dev.readproof.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.readproof.gate.cases.Cases;
import dev.readproof.gate.client.Transport;
import dev.readproof.gate.model.Provenance;
import dev.readproof.gate.model.Result;
import dev.readproof.gate.model.Verdict;
import dev.readproof.gate.run.LayerGate;
import dev.readproof.gate.run.Setup;
import dev.readproof.gate.testdb.PostgresSource;
import dev.readproof.support.HttpServer;
import dev.readproof.support.Launcher;
import dev.readproof.support.TestDatabase;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("external")
class LayersOverHttpTest {
  private record OverHttp(HttpServer server) implements Transport {
    @Override
    public String request(String json) {
      return server.send(json).body();
    }

    @Override
    public void send(String json) {
      assertThat(server.send(json).statusCode()).isEqualTo(202);
    }

    @Override
    public void close() {
      server.close();
    }
  }

  @Test
  void theMatrixHolds() {
    Setup setup =
        Setup.standard(PostgresSource.embedded(TestDatabase.MAJOR))
            .withTransport(
                serve ->
                    new OverHttp(
                        new HttpServer(serve.redirectError(ProcessBuilder.Redirect.PIPE))));
    Result result =
        LayerGate.run(
            setup, Cases.load(Launcher.HOME), Provenance.capture(List.of("verify")), line -> {});
    assertThat(result.problems()).isEmpty();
    assertThat(result.verdict()).isEqualTo(Verdict.PASSED);
  }
}
