package dev.readproof.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.readproof.json.Json;
import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.json.TypeRef;
import io.modelcontextprotocol.modern.McpSchema;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;

/**
 * The SDK's view of {@link Json}. Its stock mapper is Jackson Databind, which takes about a quarter
 * more processor time from start to first row. The SDK asks little of it here, since {@link
 * ToolsFeature} answers in plain maps.
 */
final class SdkJson implements McpJsonMapper {
  private static final McpSchema.ClientCapabilities NO_CAPABILITIES =
      new McpSchema.ClientCapabilities(null, null, null, null, null);

  @Override
  public <T> T convertValue(Object value, Class<T> type) {
    if (value instanceof McpSchema.CacheScope scope) {
      return type.cast(scope.name().toLowerCase(Locale.ROOT));
    }
    Map<?, ?> members = (Map<?, ?>) value;
    if (type == McpSchema.ClientCapabilities.class) {
      // This server never asks anything of a client.
      return type.cast(NO_CAPABILITIES);
    }
    String name = Objects.toString(members.get("name"), "");
    String version = Objects.toString(members.get("version"), "");
    return type.cast(new McpSchema.Implementation(name, null, version, null, null, null));
  }

  @Override
  @SuppressWarnings("unchecked") // The SDK asks only for Map<String, Object>.
  public <T> T convertValue(Object value, TypeRef<T> type) {
    if (value instanceof ToolsFeature.Result result) {
      return (T) result.members();
    }
    Map<String, Object> members = Json.readObject(Json.write(value));
    if (value instanceof McpSchema.CacheableResult result) {
      members.put("cacheScope", convertValue(result.cacheScope(), String.class));
    }
    return (T) members;
  }

  @Override
  public <T> T readValue(String text, Class<T> type) {
    return Json.read(type, text);
  }

  @Override
  public <T> T readValue(byte[] text, Class<T> type) {
    return readValue(new String(text, UTF_8), type);
  }

  @Override
  public <T> T readValue(String text, TypeRef<T> type) {
    return convertValue(Json.readObject(text), type);
  }

  @Override
  public <T> T readValue(byte[] text, TypeRef<T> type) {
    return readValue(new String(text, UTF_8), type);
  }

  @Override
  public String writeValueAsString(Object value) {
    return Json.write(value);
  }

  @Override
  public byte[] writeValueAsBytes(Object value) {
    return Json.writeUtf8(value);
  }
}
