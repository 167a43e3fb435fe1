package dev.readproof.gate.schema.load;

import dev.readproof.gate.testdb.InstalledPostgres;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Says where to find an extension that the disposable PostgreSQL lacks. */
final class MissingExtension {
  /** PostgreSQL's words from version 15 on, and before. A tool may have escaped the quotes. */
  private static final Pattern ERROR =
      Pattern.compile(
          "extension \\\\?\"([\\w-]+)\\\\?\" is not available"
              + "|could not open extension control file \\\\?\"[^\"]*?([\\w-]+)\\.control");

  private MissingExtension() {}

  /** Sentences that end in a space, or nothing if {@code error} is about something else. */
  static String advice(String error) {
    Matcher missing = ERROR.matcher(error);
    if (!missing.find()) {
      return "";
    }
    String name = missing.group(missing.group(1) == null ? 2 : 1);
    List<String> options =
        InstalledPostgres.withExtension(name).stream()
            .map(folder -> "--postgres-bin " + folder)
            .toList();
    return options.isEmpty()
        ? "Install a PostgreSQL that has %s, and name the folder of its programs with --postgres-bin. "
            .formatted(name)
        : "A PostgreSQL on this machine has %s. Use it with %s "
            .formatted(name, String.join(" or ", options));
  }
}
