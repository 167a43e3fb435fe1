package dev.readproof.tools;

import dev.readproof.error.Layer;
import dev.readproof.error.Refusal;
import dev.readproof.policy.NamedQuery;
import dev.readproof.postgres.Query;
import dev.readproof.tools.ToolSpec.Access;
import dev.readproof.tools.ToolSpec.Parameter;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Runs one query of the policy, with the caller's values. It passes the layers as any other does.
 */
public final class NamedQueryTool implements Tool {
  private final String sql;
  private final ToolSpec spec;

  public NamedQueryTool(NamedQuery query) {
    sql = query.sql();
    List<Parameter> parameters =
        query.parameters().stream()
            .map(
                each ->
                    new Parameter(each.name(), each.type(), each.required(), each.description()))
            .toList();
    spec = new ToolSpec(query.name(), Access.ROWS, query.description(), parameters);
  }

  @Override
  public ToolSpec spec() {
    return spec;
  }

  @Override
  public Reply call(Call call) {
    List<@Nullable String> values = new ArrayList<>();
    for (Parameter parameter : spec.parameters()) {
      values.add(value(parameter, call.arguments()));
    }
    return RowsReply.of(
        call.run(new Query(sql, values, call.limits().maxRows())),
        call.limits(),
        shown -> "For the rest, call it with values that match fewer rows.");
  }

  /** Models fill optional arguments with blanks, and send numbers as strings. */
  private static @Nullable String value(Parameter parameter, Arguments arguments) {
    String value = arguments.value(parameter.name());
    if (value == null || (value.isBlank() && !parameter.required())) {
      if (parameter.required()) {
        throw new Refusal(
            Layer.INPUT, "missing-argument", "The argument " + parameter.name() + " is required.");
      }
      return null;
    }
    boolean fits =
        switch (parameter.type()) {
          case "integer" -> value.matches("-?\\d+");
          case "number" -> value.matches("-?\\d+(\\.\\d+)?([eE][+-]?\\d+)?");
          case "boolean" -> value.matches("true|false");
          default -> true;
        };
    if (!fits) {
      throw new Refusal(
          Layer.INPUT,
          "invalid-argument",
          "The argument %s must be of the type %s.".formatted(parameter.name(), parameter.type()));
    }
    return value;
  }
}
