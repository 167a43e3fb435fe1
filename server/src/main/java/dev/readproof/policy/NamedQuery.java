package dev.readproof.policy;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A query that the policy offers as a tool of its own.
 *
 * @param parameters the values of {@code $1}, {@code $2} and so on
 * @param place the file and line, for errors
 */
public record NamedQuery(
    String name, String description, String sql, List<Parameter> parameters, String place) {
  /** The JSON types that a parameter can have. */
  public static final List<String> TYPES = List.of("string", "integer", "number", "boolean");

  /** One value. If it is not required and is left out, it is NULL. */
  public record Parameter(
      String name, String type, boolean required, @Nullable String description) {}
}
