package dev.readproof.extensions;

import dev.readproof.support.TestDatabase;
import dev.readproof.text.Resources;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A function of an extension, as a real catalog has it.
 *
 * @param symbol null unless it is in C
 */
record ExtensionFunction(
    String extension,
    String schema,
    String name,
    String symbol,
    List<Parameter> parameters,
    boolean variadic,
    Form form) {

  /** The name is empty if the parameter has none. */
  record Parameter(String name, String type) {}

  /** How a call is written. */
  enum Form {
    PLAIN("SELECT %s"),
    WINDOW("SELECT %s OVER ()"),
    RECORD("SELECT * FROM %s AS t(a text, b text)");

    private final String query;

    Form(String query) {
      this.query = query;
    }
  }

  static List<ExtensionFunction> in(TestDatabase database) {
    return Installed.rows(database, Resources.read(Installed.class, "functions.sql")).stream()
        .map(ExtensionFunction::of)
        .toList();
  }

  private static ExtensionFunction of(List<String> row) {
    String[] types = row.get(4).isEmpty() ? new String[0] : row.get(4).split(",", -1);
    String[] names = row.get(5) == null ? null : row.get(5).split(",", -1);
    return new ExtensionFunction(
        row.get(0),
        row.get(1),
        row.get(2),
        row.get(3),
        IntStream.range(0, types.length)
            .mapToObj(i -> new Parameter(names == null ? "" : names[i], types[i]))
            .toList(),
        row.get(6).equals("t"),
        Form.valueOf(row.get(7)));
  }

  Conduct conduct() {
    return Reviews.conduct(extension, name, parameters.size(), symbol);
  }

  String call(List<String> arguments) {
    StringBuilder list = new StringBuilder();
    for (int i = 0; i < arguments.size(); i++) {
      list.append(i == 0 ? "" : ", ")
          .append(variadic && i == arguments.size() - 1 ? "VARIADIC " : "")
          .append(arguments.get(i));
    }
    return form.query.formatted(schema + ".\"" + name + "\"(" + list + ")");
  }
}
