package dev.readproof.extensions;

import static dev.readproof.extensions.SweepValues.ALL;
import static java.util.stream.Collectors.joining;

import dev.readproof.extensions.ExtensionFunction.Parameter;
import dev.readproof.sql.SqlText;
import dev.readproof.support.TestDatabase;
import dev.readproof.text.Resources;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Writes the calls with which the sweep tries a function. */
final class PlantedCalls {
  private static final Set<String> STRINGS =
      Set.of("text", "character varying", "character", "name", "cstring");

  private static final int VARIANTS =
      ALL.types().values().stream().mapToInt(List::size).max().orElseThrow();

  /** An array, a row or a domain. */
  private record Compound(String constructor, List<String> parts) {}

  private final Map<String, Compound> compounds = new HashMap<>();

  PlantedCalls(TestDatabase database) {
    for (List<String> row : Installed.rows(database, Resources.read(getClass(), "types.sql"))) {
      if (row.get(2) != null) {
        compounds.put(row.get(0), new Compound(row.get(1), List.of(row.get(2).split(","))));
      }
    }
  }

  /** Valid calls, then each plant in each argument, and each planted text in all at once. */
  Set<String> of(ExtensionFunction function) {
    List<Parameter> parameters = function.parameters();
    Function<Parameter, String> validText = each -> validText(function, each);
    Set<String> calls = new LinkedHashSet<>();
    for (int variant = 0; variant < VARIANTS; variant++) {
      calls.add(function.call(arguments(parameters, validText, variant)));
    }
    List<String> valid = arguments(parameters, validText, 0);
    for (int i = 0; i < parameters.size(); i++) {
      for (String plant : plants(parameters.get(i).type())) {
        List<String> arguments = new ArrayList<>(valid);
        arguments.set(i, plant);
        calls.add(function.call(arguments));
      }
    }
    for (String text : ALL.plantedTexts()) {
      calls.add(function.call(arguments(parameters, each -> text, 0)));
    }
    return calls;
  }

  private List<String> arguments(
      List<Parameter> parameters, Function<Parameter, String> text, int variant) {
    return parameters.stream()
        .map(
            each ->
                ALL.parameters()
                    .getOrDefault(each.name(), value(each.type(), text.apply(each), variant)))
        .toList();
  }

  private List<String> plants(String type) {
    List<String> texts =
        ALL.plantedTexts().stream().map(text -> value(type, text, 0)).distinct().toList();
    boolean holdsText = texts.size() > 1;
    return ALL.plantedNames().getOrDefault(type, holdsText ? texts : List.of());
  }

  /** A value of the type, with {@code text} wherever it holds one. */
  private String value(String type, String text, int variant) {
    if (STRINGS.contains(type)) {
      return SqlText.literal(text);
    }
    List<String> known = ALL.types().get(type);
    if (known != null) {
      return known.get(variant % known.size());
    }
    Compound compound = compounds.get(type);
    if (compound == null) {
      return "'1'::" + type;
    }
    String parts =
        compound.parts().stream().map(part -> value(part, text, variant)).collect(joining(", "));
    return compound.constructor().formatted(parts) + "::" + type;
  }

  private static String validText(ExtensionFunction function, Parameter parameter) {
    String subject = function.extension() + " " + parameter.name();
    return ALL.texts().entrySet().stream()
        .filter(entry -> Pattern.compile(entry.getKey()).matcher(subject).find())
        .findFirst()
        .orElseThrow()
        .getValue();
  }
}
