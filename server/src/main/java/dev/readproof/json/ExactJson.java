package dev.readproof.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.ByteArrayInputStream;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.exc.StreamReadException;

/** Reads and writes a client's JSON so that each number keeps the digits that were sent. */
public final class ExactJson {
  /** A plain {@code BigDecimal} would write 0.0000001 as 1E-7. */
  private static final class AsSent extends BigDecimal {
    private static final long serialVersionUID = 1L;
    private final String digits;

    AsSent(String digits) {
      super(digits);
      this.digits = digits;
    }

    @Override
    public String toString() {
      return digits;
    }
  }

  private ExactJson() {}

  /** The values that follow each other in the text. Throws a JacksonException if it is no JSON. */
  public static List<@Nullable Object> readAll(byte[] text) {
    List<@Nullable Object> values = new ArrayList<>(1);
    try (JsonParser json = Json.parser(new ByteArrayInputStream(text))) {
      while (json.nextToken() != null) {
        values.add(value(json));
      }
    }
    return values;
  }

  /** The one value that the text is, or null if it is anything else. */
  public static @Nullable Object orNull(String text) {
    try {
      List<@Nullable Object> values = readAll(text.getBytes(UTF_8));
      return values.size() == 1 ? values.get(0) : null;
    } catch (JacksonException notJson) {
      return null;
    }
  }

  public static String write(@Nullable Object value) {
    if (value instanceof Map<?, ?> members) {
      return members.entrySet().stream()
          .map(member -> Json.write(member.getKey().toString()) + ":" + write(member.getValue()))
          .collect(joining(",", "{", "}"));
    }
    if (value instanceof List<?> elements) {
      return elements.stream().map(ExactJson::write).collect(joining(",", "[", "]"));
    }
    return value instanceof AsSent number ? number.digits : Json.write(value);
  }

  private static @Nullable Object value(JsonParser json) {
    return switch (json.currentToken()) {
      case START_OBJECT -> {
        Map<String, @Nullable Object> members = new LinkedHashMap<>();
        for (String name; (name = json.nextName()) != null; ) {
          json.nextToken();
          members.put(name, value(json));
        }
        yield members;
      }
      case START_ARRAY -> {
        List<@Nullable Object> elements = new ArrayList<>();
        while (json.nextToken() != JsonToken.END_ARRAY) {
          elements.add(value(json));
        }
        yield elements;
      }
      case VALUE_STRING -> json.getString();
      case VALUE_NUMBER_INT ->
          json.getString().equals("-0") ? decimal(json) : json.getNumberValue();
      case VALUE_NUMBER_FLOAT -> decimal(json);
      case VALUE_TRUE, VALUE_FALSE -> json.getBooleanValue();
      default -> null;
    };
  }

  private static BigDecimal decimal(JsonParser json) {
    try {
      return new AsSent(json.getString());
    } catch (NumberFormatException e) {
      throw new StreamReadException(json, "A number's exponent is out of range", e);
    }
  }
}
