package dev.readproof.gate.schema.load.script;

import dev.readproof.sql.SqlText;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The psql variables that a script sets for itself. */
final class Variables {
  private static final Pattern USE = Pattern.compile(":(['\"]?)(\\w+)\\1");
  private static final Pattern AFTER_PASSWORD = ScriptStep.pattern(".*\\bPASSWORD ");

  private final Map<String, String> values = new HashMap<>();

  /** Takes the arguments of {@code \set}. */
  void set(String arguments) {
    String[] words = arguments.split("\\s+", 2);
    String value = words.length > 1 ? words[1] : "";
    values.put(
        words[0],
        value.matches("'.*'")
            ? value.substring(1, value.length() - 1).replace("''", "'").replace("\\'", "'")
            : expandAll(value));
  }

  void unset(String name) {
    values.remove(name);
  }

  /** Appends what the colon at {@code start} stands for, and returns where the text goes on. */
  int expand(String text, int start, StringBuilder expanded) {
    Matcher use = USE.matcher(text).region(start, text.length());
    if (use.lookingAt()) {
      String value = values.get(use.group(2));
      if (value != null) {
        expanded.append(
            switch (use.group(1)) {
              case "'" -> SqlText.literal(value);
              case "\"" -> SqlText.identifier(value);
              default -> value;
            });
        return use.end();
      }
      // Scripts take passwords from psql's command line, and none bears on a privilege.
      if (AFTER_PASSWORD.matcher(expanded).matches()) {
        expanded.append("NULL");
        return use.end();
      }
    }
    expanded.append(':');
    return start + 1;
  }

  String expandAll(String text) {
    return USE.matcher(text)
        .replaceAll(
            use -> Matcher.quoteReplacement(values.getOrDefault(use.group(2), use.group())));
  }
}
