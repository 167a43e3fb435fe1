package dev.readproof.gate.testdb;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.readproof.json.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** As much of Docker's Engine API as Testcontainers uses, on loopback. It holds any image. */
final class StandInEngine implements AutoCloseable {
  private static final Pattern CONTAINER = Pattern.compile("/containers/(\\d+)(.*)");

  private final PostgresSource postgres;
  private final HttpServer http;
  private final List<StandInContainer> containers = new CopyOnWriteArrayList<>();

  StandInEngine(PostgresSource postgres) throws IOException {
    this.postgres = postgres;
    http = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    http.createContext("/", this::handle);
    http.start();
  }

  /** The value for DOCKER_HOST. */
  String address() {
    return "tcp://127.0.0.1:" + http.getAddress().getPort();
  }

  /** All that were ever created, in that order. */
  List<StandInContainer> containers() {
    return containers;
  }

  private void handle(HttpExchange exchange) throws IOException {
    try (exchange) {
      String path = exchange.getRequestURI().getPath().replaceFirst("^/v[0-9.]+", "");
      Matcher container = CONTAINER.matcher(path);
      if (container.matches()) {
        act(containers.get(Integer.parseInt(container.group(1))), container.group(2), exchange);
      } else if (path.equals("/containers/create")) {
        JsonNode request = JsonMapper.shared().readTree(exchange.getRequestBody());
        containers.add(new StandInContainer(containers.size(), request, postgres));
        reply(exchange, Map.of("Id", Integer.toString(containers.size() - 1)));
      } else if (path.matches("/(images|containers)/json|/networks")) {
        reply(exchange, List.of());
      } else if (path.matches("/images/.*/json")) {
        reply(exchange, Json.object("Id", "image", "Created", "2030-01-01T00:00:00Z"));
      } else if (path.matches("/_ping|/info|/version")) {
        reply(
            exchange,
            Json.object(
                "ServerVersion", "28.0.0",
                "Version", "28.0.0",
                "ApiVersion", "1.48",
                "OSType", "linux",
                "OperatingSystem", "stand-in",
                "MemTotal", 1 << 30));
      } else {
        exchange.sendResponseHeaders(404, -1);
      }
    }
  }

  private static void act(StandInContainer container, String action, HttpExchange exchange)
      throws IOException {
    switch (action) {
      case "/archive" -> container.unpack(exchange.getRequestBody());
      case "/start" -> container.start();
      case "/kill", "" -> container.close();
      case "/logs" -> {
        // Each piece of a log has a header: its stream, and then its length.
        byte[] line = "Started\n".getBytes(UTF_8);
        ByteBuffer frame = ByteBuffer.allocate(8 + line.length);
        send(exchange, frame.putInt(1 << 24).putInt(line.length).put(line).array());
        return;
      }
      default -> {}
    }
    reply(exchange, container.inspect());
  }

  private static void reply(HttpExchange exchange, Object json) throws IOException {
    send(exchange, JsonMapper.shared().writeValueAsBytes(json));
  }

  private static void send(HttpExchange exchange, byte[] body) throws IOException {
    exchange.sendResponseHeaders(200, body.length);
    exchange.getResponseBody().write(body);
  }

  @Override
  public void close() throws IOException {
    http.stop(0);
    for (StandInContainer container : containers) {
      container.close();
    }
  }
}
