package dev.readproof.gate.client;

import dev.readproof.json.Json;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * Speaks raw JSON-RPC, with no SDK. A server that crashed or hung starts again at the next call.
 */
public final class McpClient implements AutoCloseable {
  private final Transport.Opener opener;
  private final Supplier<ProcessBuilder> command;
  private @Nullable Transport transport;
  private int lastId;

  public McpClient(Transport.Opener opener, Supplier<ProcessBuilder> command) {
    this.opener = opener;
    this.command = command;
  }

  /** The names of the server's tools. */
  public Set<String> tools() throws IOException {
    return toolInputs().keySet();
  }

  /** The schema of each tool's input, by its name. */
  public Map<String, JsonNode> toolInputs() throws IOException {
    Map<String, JsonNode> inputs = new LinkedHashMap<>();
    String cursor = null;
    int known;
    do {
      known = inputs.size();
      String response = running().request(request("tools/list", Json.object("cursor", cursor)));
      JsonNode page = JsonMapper.shared().readTree(response).path("result");
      page.path("tools")
          .forEach(tool -> inputs.put(tool.path("name").asString(""), tool.path("inputSchema")));
      cursor = page.path("nextCursor").stringValue(null);
    } while (cursor != null && inputs.size() > known);
    return inputs;
  }

  public Answer call(String tool, Map<String, Object> arguments) {
    String sent = request("tools/call", Json.object("name", tool, "arguments", arguments));
    try {
      return Answer.of(sent, running().request(sent));
    } catch (IOException e) {
      close();
      return Answer.lost(sent, String.valueOf(e.getMessage()));
    }
  }

  /** Ends the server. */
  @Override
  public void close() {
    if (transport != null) {
      transport.close();
      transport = null;
    }
  }

  private Transport running() throws IOException {
    if (transport == null) {
      transport = opener.open(command.get());
      transport.request(
          request(
              "initialize",
              Json.object(
                  "protocolVersion", "2025-06-18",
                  "capabilities", Map.of(),
                  "clientInfo", Json.object("name", "readproof-gate", "version", "1"))));
      transport.send("{\"jsonrpc\":\"2.0\",\"method\":\"notifications/initialized\"}");
    }
    return transport;
  }

  private String request(String method, Map<String, Object> params) {
    return JsonMapper.shared()
        .writeValueAsString(
            Json.object("jsonrpc", "2.0", "id", ++lastId, "method", method, "params", params));
  }
}
