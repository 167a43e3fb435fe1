package dev.readproof.gate.report;

import java.util.List;
import java.util.stream.Collectors;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A line of JSON-RPC without its envelope and its escapes. report.json keeps the line itself. */
final class WireText {
  private WireText() {}

  /** Anything that is no tool call and no response stays as it is. */
  static String readable(String line) {
    JsonNode message;
    try {
      message = JsonMapper.shared().readTree(line);
    } catch (JacksonException plainText) {
      return line;
    }
    if (message.path("method").asString("").equals("tools/call")) {
      return "tool: "
          + message.at("/params/name").asString("")
          + "\n"
          + members(message.at("/params/arguments"));
    }
    if (message.path("error").isObject()) {
      return "Error\n" + members(message.path("error"));
    }
    List<String> texts =
        message
            .at("/result/content")
            .valueStream()
            .map(
                block ->
                    block.path("text").isString()
                        ? content(block.path("text").asString())
                        : block.toString())
            .toList();
    if (texts.isEmpty()) {
      return line;
    }
    return (message.at("/result/isError").asBoolean(false) ? "Error\n" : "")
        + String.join("\n", texts);
  }

  /** Readproof's errors are JSON, and their messages quote names. Rows keep their exact text. */
  private static String content(String text) {
    try {
      JsonNode reply = JsonMapper.shared().readTree(text);
      return reply.size() == 1 && reply.path("error").isObject()
          ? members(reply.path("error"))
          : text;
    } catch (JacksonException plainText) {
      return text;
    }
  }

  private static String members(JsonNode object) {
    return object.properties().stream()
        .map(
            each ->
                each.getKey()
                    + ": "
                    + (each.getValue().isString() ? each.getValue().asString() : each.getValue()))
        .collect(Collectors.joining("\n"));
  }
}
