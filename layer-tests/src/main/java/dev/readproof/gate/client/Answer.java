package dev.readproof.gate.client;

import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * A tool call and what came of it.
 *
 * @param received the response as it came, or why there was none
 * @param text the response's text blocks
 * @param layer the layer that a refusal in Readproof's shape names
 * @param code that refusal's SQLSTATE, or else its rule
 */
public record Answer(
    String sent,
    String received,
    Status status,
    String text,
    @Nullable String layer,
    @Nullable String code) {

  /** How the call ended. */
  public enum Status {
    RESULT,
    ERROR,
    /** The server crashed or hung. */
    LOST
  }

  static Answer lost(String sent, String reason) {
    return new Answer(sent, reason, Status.LOST, "", null, null);
  }

  static Answer of(String sent, String received) {
    JsonNode response = JsonMapper.shared().readTree(received);
    StringBuilder blocks = new StringBuilder();
    response.at("/result/content").forEach(block -> blocks.append(block.path("text").asString("")));
    String text = blocks.toString();
    if (response.has("result") && !response.at("/result/isError").asBoolean(false)) {
      return new Answer(sent, received, Status.RESULT, text, null, null);
    }
    JsonNode error = errorIn(text);
    JsonNode code = error.has("sqlstate") ? error.path("sqlstate") : error.path("rule");
    return new Answer(
        sent,
        received,
        Status.ERROR,
        text,
        error.path("layer").asString(null),
        code.asString(null));
  }

  /** The message of an error in Readproof's shape, or else the response as it came. */
  public String message() {
    return errorIn(text).path("message").asString(received);
  }

  /** The same, fit for a transcript. Servers print their connection string when they crash. */
  public Answer without(String password) {
    return new Answer(
        sent,
        received.replace(password, "***"),
        status,
        text.replace(password, "***"),
        layer,
        code);
  }

  private static JsonNode errorIn(String text) {
    try {
      return JsonMapper.shared().readTree(text).path("error");
    } catch (JacksonException anotherShape) {
      return JsonMapper.shared().missingNode();
    }
  }
}
