package dev.readproof.protocol;

import dev.readproof.json.Json;
import dev.readproof.service.Toolbox;
import io.modelcontextprotocol.common.McpTransportContext;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCNotification;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCRequest;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCResponse;
import io.modelcontextprotocol.modern.McpSchema;
import io.modelcontextprotocol.modern.McpSchema.MetaKeys;
import io.modelcontextprotocol.modern.server.McpRequestContext;
import io.modelcontextprotocol.modern.server.McpRequestManager;
import io.modelcontextprotocol.modern.server.McpServer;
import io.modelcontextprotocol.modern.server.McpTransportResponse;
import io.modelcontextprotocol.modern.server.RequestStateCodec;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/**
 * The MCP server, for clients of every protocol revision and for any of the SDK's transports. The
 * SDK's server speaks only 2026-07-28, which has no handshake; each earlier client's request is
 * translated to that and its result back, so no state is kept for a client.
 */
public final class McpService implements McpRequestManager, AutoCloseable {
  /** The revisions that begin with {@code initialize}, newest first. */
  public static final List<String> HANDSHAKE_REVISIONS =
      List.of("2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05");

  private static final Map<String, Object> TRANSLATED_META =
      Map.of(
          MetaKeys.PROTOCOL_VERSION,
          McpSchema.LATEST_PROTOCOL_VERSION,
          MetaKeys.CLIENT_CAPABILITIES,
          Map.of());
  private static final List<String> MODERN_MEMBERS =
      List.of("_meta", "resultType", "ttlMs", "cacheScope");

  private final Toolbox toolbox;
  private final String instructions;
  private final String version;
  private final McpServer server;

  public McpService(Toolbox toolbox, String instructions, String version) {
    this.toolbox = toolbox;
    this.instructions = instructions;
    this.version = version;
    server =
        McpServer.builder()
            .serverInfo(new McpSchema.Implementation("readproof", null, version, null, null, null))
            .jsonMapper(new SdkJson())
            .requestStateCodec(new NoRequestState())
            .feature(new ToolsFeature(toolbox))
            .feature(new EmptyLists())
            .build();
  }

  /** The revision that a request names for itself, which only those of 2026-07-28 and later do. */
  public static @Nullable String declaredRevision(JSONRPCRequest request) {
    return request.params() instanceof Map<?, ?> params
            && params.get("_meta") instanceof Map<?, ?> meta
            && meta.get(MetaKeys.PROTOCOL_VERSION) instanceof String revision
        ? revision
        : null;
  }

  public Toolbox toolbox() {
    return toolbox;
  }

  @Override
  public Mono<McpTransportResponse> handle(McpTransportContext context, JSONRPCRequest request) {
    return route(context, request, server::handle);
  }

  @Override
  public Mono<McpTransportResponse> handleBlocking(
      McpTransportContext context, JSONRPCRequest request) {
    return route(context, request, server::handleBlocking);
  }

  @Override
  public Mono<Void> handleNotification(McpTransportContext context, JSONRPCNotification message) {
    return server.handleNotification(context, message);
  }

  private Mono<McpTransportResponse> route(
      McpTransportContext context,
      JSONRPCRequest request,
      BiFunction<McpTransportContext, JSONRPCRequest, Mono<McpTransportResponse>> modern) {
    if (request.method().equals(McpSchema.METHOD_SERVER_DISCOVER)) {
      return modern
          .apply(context, request)
          .map(it -> edited(request, it, members -> members.put("instructions", instructions())));
    }
    if (declaredRevision(request) != null) {
      return modern.apply(context, request);
    }
    Map<Object, Object> params =
        new HashMap<>(request.params() instanceof Map<?, ?> given ? given : Map.of());
    return switch (request.method()) {
      case "initialize" -> Mono.just(result(request, greeting(params.get("protocolVersion"))));
      case "ping" -> Mono.just(result(request, Map.of()));
      default -> {
        params.put("_meta", TRANSLATED_META);
        yield modern
            .apply(context, new JSONRPCRequest(request.method(), request.id(), params))
            .map(it -> edited(request, it, members -> members.keySet().removeAll(MODERN_MEMBERS)));
      }
    };
  }

  private Map<String, Object> greeting(@Nullable Object asked) {
    boolean spoken = asked != null && HANDSHAKE_REVISIONS.contains(asked);
    return Json.object(
        "protocolVersion",
        spoken ? asked : HANDSHAKE_REVISIONS.get(0),
        "capabilities",
        Map.of("tools", Map.of()),
        "serverInfo",
        Json.object("name", "readproof", "version", version),
        "instructions",
        instructions());
  }

  private String instructions() {
    return instructions + toolbox.timeZones();
  }

  private static McpTransportResponse edited(
      JSONRPCRequest request, McpTransportResponse response, Consumer<Map<Object, Object>> edit) {
    if (!(response instanceof McpTransportResponse.Result success)) {
      return response;
    }
    Map<Object, Object> members = new LinkedHashMap<>((Map<?, ?>) success.response().result());
    edit.accept(members);
    return result(request, members);
  }

  private static McpTransportResponse result(JSONRPCRequest request, Object result) {
    return McpTransportResponse.result(JSONRPCResponse.result(request.id(), result));
  }

  /** Closes the connections and the audit log. */
  @Override
  public void close() {
    toolbox.close();
  }

  /** No call spans requests, so the SDK need not spend start-up time on a signing key. */
  private static final class NoRequestState implements RequestStateCodec {
    @Override
    public String seal(McpRequestContext context, String state) {
      throw new IllegalStateException("No tool asks the client for input");
    }

    @Override
    public @Nullable String open(McpRequestContext context, String sealed) {
      return null;
    }
  }
}
