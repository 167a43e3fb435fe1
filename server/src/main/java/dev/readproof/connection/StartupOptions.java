package dev.readproof.connection;

import java.util.List;
import java.util.Locale;

/**
 * Checks libpq's {@code options}, which can set any server parameter for the session. Some of those
 * change how SQL is read, who runs it or which libraries are loaded, so only listed ones pass.
 */
final class StartupOptions {
  private static final List<String> ALLOWED =
      List.of(
          "search_path",
          "application_name",
          "timezone",
          "datestyle",
          "intervalstyle",
          "extra_float_digits",
          "bytea_output",
          "client_min_messages",
          "statement_timeout",
          "lock_timeout",
          "idle_in_transaction_session_timeout",
          "idle_session_timeout",
          "default_transaction_read_only",
          "work_mem",
          "temp_file_limit",
          "jit",
          "max_parallel_workers_per_gather");

  /** Hosted services' proxies route by these. */
  private static final List<String> ROUTING =
      List.of("endpoint=", "project=", "reference=", "--cluster=");

  private StartupOptions() {}

  static String checked(String options) {
    // PostgreSQL splits at white space that no backslash escapes.
    String[] words = options.replaceAll("(?s)\\\\.", "?").strip().split("\\s+", -1);
    for (int i = 0; i < words.length; i++) {
      String word = words[i];
      if (word.equals("-c") && i + 1 < words.length) {
        checkParameter(words[++i]);
      } else if (ROUTING.stream().noneMatch(word::startsWith)) {
        checkParameter(word.startsWith("-c") || word.startsWith("--") ? word.substring(2) : "");
      }
    }
    return options;
  }

  private static void checkParameter(String assignment) {
    String name = assignment.split("=", 2)[0].replace('-', '_').toLowerCase(Locale.ROOT);
    if (!assignment.contains("=") || !name.matches("[\\w.]{1,100}")) {
      throw BadSettings.invalid("options must be written as -c NAME=VALUE, once or more.");
    }
    boolean custom = name.contains(".") && !name.startsWith("readproof.");
    if (!custom && !ALLOWED.contains(name)) {
      throw BadSettings.unsupported("options may not set " + name + ": it could weaken a layer.")
          .withHint("It may set " + String.join(", ", ALLOWED) + " and names with a dot.");
    }
  }
}
