package dev.readproof.install;

import static org.assertj.core.api.Assertions.assertThat;

import dev.readproof.Readproof;
import dev.readproof.json.Json;
import dev.readproof.protocol.McpService;
import dev.readproof.support.Launcher;
import dev.readproof.support.TestDatabase;
import dev.readproof.support.TestServer;
import dev.readproof.support.TestServer.Answer;
import io.modelcontextprotocol.common.McpTransportContext;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCRequest;
import io.modelcontextprotocol.modern.server.McpTransportResponse;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.postgresql.ds.PGSimpleDataSource;
import org.postgresql.jdbc.PreferQueryMode;

class LibraryTest {
  private static final TestDatabase DATABASE = TestDatabase.create("CREATE TABLE t AS SELECT 7 n");

  @Test
  void theManualsExampleCompilesAndServes(@TempDir Path folder) throws IOException {
    String page = Files.readString(Launcher.HOME.resolve("docs/library.md"));
    Path source = folder.resolve("Example.java");
    Files.writeString(source, page.replaceFirst("(?s).*```java\n(.*?)```.*", "$1"));
    String classes = System.getProperty("java.class.path") + File.pathSeparator + folder;
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, "-cp", classes, source.toString()))
        .isZero();

    ProcessBuilder example =
        new ProcessBuilder(
            System.getProperty("java.home") + "/bin/java", "-cp", classes, "Example");
    example.environment().put("DATABASE_URL", DATABASE.readerUrl());
    try (TestServer server = new TestServer(example)) {
      server.initialize("2025-06-18");
      assertThat(server.select("SELECT generate_series(1, 900)").json().get("rows")).hasSize(500);
      assertThat(server.select("DELETE FROM t").error().get("layer").asString()).isEqualTo("ast");
    }
  }

  @Test
  void servesADataSourceWithEveryLayerOn() {
    assertThat(select(source(DATABASE.reader()), "TABLE t").json().get("rows"))
        .hasToString("[[7]]");
    assertThat(select(source("postgres"), "TABLE t").error().get("layer").asString())
        .isEqualTo("role");
  }

  @Test
  void sendsValuesAsParametersWhateverTheDriversMode() {
    PGSimpleDataSource simple = source(DATABASE.reader());
    simple.setPreferQueryMode(PreferQueryMode.SIMPLE);
    // The simple protocol would not have got as far as counting the values.
    assertThat(select(simple, "SELECT $1::int").error().get("sqlstate").asString())
        .isEqualTo("08P01");
  }

  @Test
  void aDataSourceGetsTheLoginsZoneAndStopsAHugeResult() {
    String login = DATABASE.name() + "_abroad";
    DATABASE.createLogin(login);
    DATABASE.execute(
        """
        ALTER ROLE %1$s SET timezone = 'Europe/Paris';
        ALTER ROLE %1$s IN DATABASE %2$s SET timezone = 'Asia/Tokyo';
        ALTER ROLE %1$s SET datestyle = 'SQL, DMY'"""
            .formatted(login, DATABASE.name()));
    String sql = "SELECT timestamptz '01/02/2026 00:00Z', generate_series(1, 1e12)";
    assertThat(select(source(login), sql).json().at("/rows/99"))
        .hasToString("[\"01/02/2026 09:00:00 JST\",\"100\"]");
  }

  private static PGSimpleDataSource source(String login) {
    PGSimpleDataSource source = new PGSimpleDataSource();
    source.setUrl(
        "jdbc:postgresql://127.0.0.1:" + DATABASE.postgres().port() + "/" + DATABASE.name());
    source.setUser(login);
    source.setPassword(DATABASE.postgres().password());
    return source;
  }

  private static Answer select(PGSimpleDataSource source, String sql) {
    try (McpService server = Readproof.forDataSource(source).build()) {
      Map<String, ?> params = Map.of("name", "run_select", "arguments", Map.of("sql", sql));
      McpTransportResponse response =
          server
              .handle(McpTransportContext.EMPTY, new JSONRPCRequest("tools/call", 1, params))
              .block();
      return Answer.of(
          TestServer.JSON.readTree(
              Json.write(((McpTransportResponse.Result) response).response())));
    }
  }
}
