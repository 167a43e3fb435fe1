package dev.readproof.tools;

import dev.readproof.error.Layer;
import dev.readproof.error.Refusal;
import dev.readproof.json.ExactJson;
import dev.readproof.tools.ToolSpec.Parameter;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A call's arguments, checked against the tool's parameters. A null counts as left out. Clients and
 * models send values in the wrong JSON type, which are taken where they can mean only one thing.
 */
public final class Arguments {
  private final Map<String, ?> values;

  /** Refuses an unknown argument, since ignoring a misspelt filter would give a wrong answer. */
  public Arguments(ToolSpec spec, Map<String, ?> values) {
    this.values = values;
    List<String> known = new ArrayList<>();
    for (Parameter parameter : spec.parameters()) {
      known.add(parameter.name());
    }
    for (String name : values.keySet()) {
      if (!known.contains(name)) {
        throw new Refusal(Layer.INPUT, "unknown-argument", spec.name() + " has no argument " + name)
            .withHint("It takes " + (known.isEmpty() ? "none" : String.join(", ", known)) + ".");
      }
    }
  }

  /** Whether the argument was given, even as null. */
  public boolean has(String name) {
    return values.containsKey(name);
  }

  public String string(String name) {
    String value = optionalString(name);
    if (value == null) {
      throw new Refusal(Layer.INPUT, "missing-argument", "The argument " + name + " is required.");
    }
    return value;
  }

  /** A string argument. Models fill optional ones with blanks, so a blank counts as left out. */
  public @Nullable String optionalString(String name) {
    Object value = values.get(name);
    if (value != null && !(value instanceof String)) {
      throw invalid(name, "a string");
    }
    return value instanceof String text && !text.isBlank() ? checked(name, text) : null;
  }

  /** Any JSON value, as text to bind. */
  public @Nullable String value(String name) {
    return bindable(name, values.get(name));
  }

  /** An array's elements, as text to bind. */
  public List<@Nullable String> values(String name) {
    List<@Nullable String> texts = new ArrayList<>();
    Object value = decoded(name);
    if (value instanceof List<?> list) {
      for (Object element : list) {
        texts.add(bindable(name, element));
      }
    } else if (isLoneValue(value)) {
      texts.add(bindable(name, value));
    } else if (value != null && !Map.of().equals(value)) {
      throw invalid(name, "an array");
    }
    return texts;
  }

  /** Text with a comma or a bracket could be a list that is not written as JSON. */
  private static boolean isLoneValue(@Nullable Object value) {
    return value instanceof String text
        ? text.chars().noneMatch(character -> ",[{('\"".indexOf(character) >= 0)
        : value instanceof Number || value instanceof Boolean;
  }

  /** An object's members, with their values as text to bind. */
  public Map<String, @Nullable String> members(String name) {
    if (!(decoded(name) instanceof Map<?, ?> object)) {
      throw invalid(name, "an object");
    }
    Map<String, @Nullable String> texts = new LinkedHashMap<>();
    object.forEach((key, value) -> texts.put(checked(name, key.toString()), bindable(name, value)));
    return texts;
  }

  /** A count that is 0 when left out. */
  public int count(String name) {
    Object value = decoded(name);
    try {
      int count = value == null ? 0 : new BigDecimal(value.toString().strip()).intValueExact();
      if (count >= 0) {
        return count;
      }
    } catch (ArithmeticException | NumberFormatException notAnInteger) {
      // Refused below, like a negative number.
    }
    throw invalid(name, "a whole number from 0 to " + Integer.MAX_VALUE);
  }

  /** A switch that is off when left out. */
  public boolean flag(String name) {
    return switch (String.valueOf(decoded(name)).strip().toLowerCase(Locale.ROOT)) {
      case "true", "1" -> true;
      case "false", "0", "null" -> false;
      default -> throw invalid(name, "true or false");
    };
  }

  /** An argument that is no string. Sent as one, it is blank for unset, or else its JSON. */
  private @Nullable Object decoded(String name) {
    Object value = values.get(name);
    if (!(value instanceof String text)) {
      return value;
    }
    if (text.isBlank() || text.equals("null")) {
      return null;
    }
    Object json = ExactJson.orNull(checked(name, text));
    return json instanceof List || json instanceof Map ? json : text;
  }

  private static @Nullable String bindable(String name, @Nullable Object value) {
    if (value == null) {
      return null;
    }
    return checked(name, value instanceof String text ? text : ExactJson.write(value));
  }

  /** PostgreSQL would read different text than we did: it ends at NUL, and UTF-8 loses halves. */
  private static String checked(String name, String text) {
    if (text.indexOf('\0') >= 0 || !StandardCharsets.UTF_8.newEncoder().canEncode(text)) {
      throw invalid(name, "valid Unicode without a NUL character");
    }
    return text;
  }

  private static Refusal invalid(String name, String expected) {
    return new Refusal(
        Layer.INPUT, "invalid-argument", "The argument " + name + " must be " + expected + ".");
  }
}
