package dev.readproof.connection;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.readproof.sql.SqlText;
import dev.readproof.support.TestDatabase;
import dev.readproof.support.TestServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import tools.jackson.databind.JsonNode;

/** The Management API's read-only endpoint as it is published, on loopback and real PostgreSQL. */
final class SupabaseStandIn implements AutoCloseable {
  static final String REF = "abcdefghijklmnopqrst";
  static final String TOKEN = "sbp_synthetic0zq9";

  /** An answer to give in place of running the query. */
  record Canned(int status, Map<String, String> headers, Object body) {}

  final AtomicInteger requests = new AtomicInteger();
  final Queue<Canned> canned = new ConcurrentLinkedQueue<>();

  private final TestDatabase database;
  private final HttpServer server;

  SupabaseStandIn(TestDatabase database) throws IOException {
    this.database = database;
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/", this::handle);
    server.start();
  }

  /** The variables that lead here. */
  Map<String, String> variables() {
    return Map.of(
        "SUPABASE_ACCESS_TOKEN", TOKEN,
        "SUPABASE_URL", "https://" + REF + ".supabase.co",
        "READPROOF_SUPABASE_API", "http://127.0.0.1:" + server.getAddress().getPort());
  }

  private void handle(HttpExchange exchange) throws IOException {
    try (exchange) {
      requests.incrementAndGet();
      JsonNode request = TestServer.JSON.readTree(exchange.getRequestBody());
      Canned answer = canned.isEmpty() ? answer(exchange, request) : canned.remove();
      byte[] body = TestServer.JSON.writeValueAsBytes(answer.body());
      answer.headers().forEach(exchange.getResponseHeaders()::add);
      exchange.sendResponseHeaders(answer.status(), body.length);
      exchange.getResponseBody().write(body);
    }
  }

  private Canned answer(HttpExchange exchange, JsonNode request) {
    if (!("Bearer " + TOKEN).equals(exchange.getRequestHeaders().getFirst("Authorization"))) {
      return failure(401, "Unauthorized");
    }
    String route = exchange.getRequestMethod() + " " + exchange.getRequestURI();
    if (!route.equals("POST /v1/projects/" + REF + "/database/query/read-only")) {
      return failure(403, "Forbidden resource");
    }
    try {
      return new Canned(201, Map.of(), rows(request));
    } catch (SQLException e) {
      return failure(
          400, "Failed to run sql query: ERROR:  " + e.getSQLState() + ": " + e.getMessage());
    }
  }

  /** PREPARE takes {@code $1} as the wire protocol does; the empty path demands qualified names. */
  private List<Map<String, String>> rows(JsonNode request) throws SQLException {
    List<String> literals = new ArrayList<>();
    for (JsonNode parameter : request.path("parameters")) {
      literals.add(parameter.isNull() ? "NULL" : SqlText.literal(parameter.asString()));
    }
    try (Connection connection = database.connect(database.reader());
        Statement statement = connection.createStatement()) {
      statement.setEscapeProcessing(false);
      statement.execute("BEGIN READ ONLY; SET LOCAL search_path = ''");
      statement.execute("PREPARE query AS " + request.get("query").asString());
      String arguments = literals.isEmpty() ? "" : "(" + String.join(", ", literals) + ")";
      List<Map<String, String>> rows = new ArrayList<>();
      try (ResultSet result = statement.executeQuery("EXECUTE query" + arguments)) {
        while (result.next()) {
          rows.add(
              Collections.singletonMap(
                  result.getMetaData().getColumnLabel(1), result.getString(1)));
        }
      }
      return rows;
    }
  }

  static Canned failure(int status, String message) {
    return new Canned(status, Map.of(), Map.of("message", message));
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
