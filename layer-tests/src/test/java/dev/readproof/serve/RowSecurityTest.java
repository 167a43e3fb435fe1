package dev.readproof.serve;

import static org.assertj.core.api.Assertions.assertThat;

import dev.readproof.support.Launcher;
import dev.readproof.support.TestDatabase;
import dev.readproof.support.TestServer;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class RowSecurityTest {
  private static final TestDatabase DATABASE =
      TestDatabase.create(
          """
          CREATE TABLE orders AS SELECT n, n % 3 AS tenant FROM generate_series(1, 900) n;
          ALTER TABLE orders ENABLE ROW LEVEL SECURITY;
          CREATE POLICY own ON orders USING (tenant = current_setting('app.tenant_id')::int);
          CREATE TABLE plain AS SELECT 1 AS n""");

  @Test
  void filtersByTheOperatorsSettingAndSaysSo() {
    try (TestServer server =
        TestServer.serve(DATABASE.readerUrl(), "--setting", "app.tenant_id=2")) {
      assertThat(server.select("SELECT set_config('app.tenant_id', '1', false)").isError())
          .isTrue();
      for (int i = 0; i < 10; i++) {
        JsonNode reply = server.select("SELECT count(*), min(tenant) FROM orders").json();
        assertThat(reply.get("rows")).hasToString("[[300,2]]");
        assertThat(reply.at("/notes/0").asString()).contains("row-level security", "orders");
      }
      assertThat(server.select("TABLE plain").json().has("notes")).isFalse();
    }
  }

  @Test
  void noticesRowSecurityThatWasJustEnabledWithNoPolicy() {
    TestDatabase database = TestDatabase.create("CREATE TABLE t AS SELECT 1 AS n");
    try (TestServer server = TestServer.serve(database.readerUrl())) {
      for (int i = 0; i < 10; i++) {
        assertThat(server.select("TABLE t").json().has("notes")).isFalse();
      }
      database.execute("ALTER TABLE t ENABLE ROW LEVEL SECURITY");
      assertThat(server.select("TABLE t").json().at("/notes/0").asString())
          .contains("row-level security");
    }
  }

  @Test
  void refusesASettingThatCouldWeakenALayer() {
    Launcher.Outcome outcome =
        Launcher.run(
            Map.of("DATABASE_URL", DATABASE.readerUrl()), "serve", "--setting", "role=postgres");
    assertThat(outcome.exit()).isEqualTo(2);
    assertThat(outcome.err()).contains("The setting role cannot be chosen");
  }
}
