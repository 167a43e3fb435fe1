package dev.readproof.protocol;

import dev.readproof.json.ExactJson;
import dev.readproof.json.Json;
import dev.readproof.service.Caller;
import io.modelcontextprotocol.common.McpTransportContext;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCMessage;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCNotification;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCRequest;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCResponse;
import io.modelcontextprotocol.modern.McpSchema;
import io.modelcontextprotocol.modern.McpSchema.ErrorCodes;
import io.modelcontextprotocol.modern.server.McpTransportResponse;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;

/** JSON-RPC messages from bytes, through the server, and back to bytes, for both transports. */
public final class Messages {
  /** Room for the longest SQL that is allowed, were every byte of it escaped. */
  static final int MAX_BYTES = 8 << 20;

  private static final int MAX_SURPLUS = 100;

  /**
   * What a client sent at once: one message, or a batch as revision 2025-03-26 allows. Where a
   * message was malformed, the error response to it stands in its place.
   *
   * @param surplus an error for each further value that followed, which is not served
   */
  public record Incoming(
      List<JSONRPCMessage> messages, boolean isBatch, List<JSONRPCResponse> surplus) {}

  private Messages() {}

  public static Incoming read(byte[] bytes) {
    List<@Nullable Object> values;
    try {
      values = ExactJson.readAll(bytes);
    } catch (JacksonException e) {
      return unparsed(e.getOriginalMessage());
    }
    if (values.isEmpty()) {
      return unparsed("there is no message");
    }
    List<JSONRPCResponse> surplus = new ArrayList<>(0);
    for (Object value : values.subList(1, Math.min(values.size(), MAX_SURPLUS))) {
      Object id = value instanceof Map<?, ?> members ? members.get("id") : null;
      surplus.add(
          error(
              isId(id) ? id : null,
              ErrorCodes.INVALID_REQUEST,
              "Send one message at a time: this one followed another on the same line"));
    }
    List<JSONRPCMessage> messages = new ArrayList<>(1);
    if (values.get(0) instanceof List<?> batch && !batch.isEmpty()) {
      for (Object element : batch) {
        add(messages, element);
      }
      return new Incoming(messages, true, surplus);
    }
    add(messages, values.get(0));
    return new Incoming(messages, false, surplus);
  }

  public static Incoming unparsed(String reason) {
    JSONRPCResponse error = error(null, ErrorCodes.PARSE_ERROR, "Parse error: " + reason);
    return new Incoming(List.of(error), false, List.of());
  }

  /** The id of the request that this message cancels, if it does. */
  public static @Nullable Object cancelledId(JSONRPCMessage message) {
    return message instanceof JSONRPCNotification notification
            && notification.method().equals(McpSchema.METHOD_NOTIFICATION_CANCELLED)
            && notification.params() instanceof Map<?, ?> params
        ? params.get("requestId")
        : null;
  }

  private static boolean isId(@Nullable Object id) {
    return id instanceof String || id instanceof Integer || id instanceof Long;
  }

  private static void add(List<JSONRPCMessage> messages, @Nullable Object parsed) {
    Map<?, ?> members = parsed instanceof Map<?, ?> object ? object : Map.of();
    Object id = members.get("id");
    boolean validId = isId(id);
    if ("2.0".equals(members.get("jsonrpc"))
        && members.get("method") instanceof String method
        && (validId || !members.containsKey("id"))) {
      Object params = members.get("params");
      messages.add(
          validId
              ? new JSONRPCRequest(method, id, params)
              : new JSONRPCNotification(method, params));
    } else if (!members.containsKey("result") && !members.containsKey("error")) {
      // A stray response is dropped instead: answering it could go on for ever.
      messages.add(
          error(
              validId ? id : null,
              ErrorCodes.INVALID_REQUEST,
              "Not a JSON-RPC 2.0 request: it needs jsonrpc, method, and a string or integer id"));
    }
  }

  /** Runs a request on this thread. Whatever happens, there is a response. */
  public static JSONRPCResponse answer(McpService service, JSONRPCRequest request, Caller caller) {
    try {
      McpTransportResponse response =
          service
              .handleBlocking(
                  McpTransportContext.create(Map.of(ToolsFeature.CALLER, caller)), request)
              .block();
      return response instanceof McpTransportResponse.Result result
          ? result.response()
          : ((McpTransportResponse.Error) Objects.requireNonNull(response)).response();
    } catch (RuntimeException | Error bug) {
      String kind = bug.getClass().getSimpleName();
      return error(request.id(), ErrorCodes.INTERNAL_ERROR, "Readproof failed with " + kind);
    }
  }

  public static JSONRPCResponse error(@Nullable Object id, int code, String message) {
    return JSONRPCResponse.error(id, new JSONRPCResponse.JSONRPCError(code, message));
  }

  /** The responses to one {@link Incoming}, as one line. */
  public static void write(List<JSONRPCResponse> responses, boolean isBatch, OutputStream out) {
    try (JsonGenerator json = Json.generator(out)) {
      if (isBatch) {
        json.writeStartArray();
      }
      for (JSONRPCResponse response : responses) {
        json.writeStartObject().writeStringProperty("jsonrpc", "2.0");
        // JSON-RPC would have null here, which the schema of no MCP revision allows.
        if (response.id() != null) {
          json.writePOJOProperty("id", response.id());
        }
        if (response.error() == null) {
          json.writePOJOProperty("result", response.result());
        } else {
          json.writePOJOProperty("error", response.error());
        }
        json.writeEndObject();
      }
      if (isBatch) {
        json.writeEndArray();
      }
      json.writeRaw('\n');
    }
  }
}
