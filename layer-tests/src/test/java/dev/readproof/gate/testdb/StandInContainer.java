package dev.readproof.gate.testdb;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.readproof.json.Json;
import dev.readproof.sql.SqlText;
import dev.readproof.support.Launcher;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import tools.jackson.databind.JsonNode;

/**
 * A container of {@link StandInEngine}: Testcontainers' reaper, or else a real PostgreSQL that is
 * set up as the official image would, but has its own superuser and no role named postgres.
 */
final class StandInContainer {
  private static final String USER = "image_admin";

  private final int id;
  private final JsonNode request;
  private final PostgresSource source;
  private final Map<String, String> environment = new LinkedHashMap<>();
  private final List<String> firstScripts = new ArrayList<>();
  private DisposablePostgres postgres;
  private ServerSocket reaper;
  private int port;

  StandInContainer(int id, JsonNode request, PostgresSource source) {
    this.id = id;
    this.request = request;
    this.source = source;
    environment.put("POSTGRES_USER", USER);
    for (JsonNode variable : request.path("Env")) {
      String[] pair = variable.asString().split("=", 2);
      environment.put(pair[0], pair[1]);
    }
  }

  /** What the client asked for when it created this. */
  JsonNode request() {
    return request;
  }

  boolean isReaper() {
    return request.path("Image").asString().contains("ryuk");
  }

  synchronized boolean isRunning() {
    return port != 0;
  }

  void unpack(InputStream archive) throws IOException {
    TarArchiveInputStream tar = new TarArchiveInputStream(archive);
    for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
      if (entry.getName().matches("/?docker-entrypoint-initdb\\.d/.*\\.sh")) {
        firstScripts.add(new String(tar.readAllBytes(), UTF_8));
      }
    }
  }

  synchronized void start() throws IOException {
    if (isReaper()) {
      reaper = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
      new Thread(this::acknowledgeFilters).start();
      port = reaper.getLocalPort();
      return;
    }
    postgres = source.start(Map.of(), environment);
    postgres.execute(
        "postgres",
        "CREATE ROLE %s SUPERUSER LOGIN PASSWORD %s"
            .formatted(USER, SqlText.literal(postgres.password())));
    try (SqlSession session = new SqlSession(postgres.connect(USER, "postgres"))) {
      session.execute(
          "ALTER ROLE postgres RENAME TO bootstrap; ALTER ROLE %s PASSWORD %s"
              .formatted(USER, SqlText.literal(environment.get("POSTGRES_PASSWORD"))));
    } catch (SQLException e) {
      throw new IOException(e);
    }
    for (String script : firstScripts) {
      ProcessBuilder shell = new ProcessBuilder("sh", "-c", script);
      shell.environment().put("PGDATA", postgres.dataDirectory().toString());
      Launcher.run(shell);
    }
    postgres.stop();
    postgres.resume();
    port = postgres.port();
  }

  synchronized Map<String, Object> inspect() {
    Map<String, Object> ports = new LinkedHashMap<>();
    for (String exposed : request.path("ExposedPorts").propertyNames()) {
      ports.put(exposed, List.of(Map.of("HostIp", "127.0.0.1", "HostPort", "" + port)));
    }
    return Json.object(
        "Id", "" + id,
        "Name", "/container-" + id,
        "State", Json.object("Running", isRunning(), "StartedAt", "2030-01-01T00:00:00Z"),
        "Config", Map.of("Env", environment.entrySet().stream().map(Object::toString).toList()),
        "NetworkSettings", Map.of("Ports", ports));
  }

  synchronized void close() throws IOException {
    port = 0;
    if (postgres != null) {
      postgres.close();
    }
    if (reaper != null) {
      reaper.close();
    }
  }

  private void acknowledgeFilters() {
    try (Socket client = reaper.accept()) {
      BufferedReader filters =
          new BufferedReader(new InputStreamReader(client.getInputStream(), UTF_8));
      while (filters.readLine() != null) {
        client.getOutputStream().write("ACK\n".getBytes(UTF_8));
      }
    } catch (IOException closed) {
      // The test is over.
    }
  }
}
