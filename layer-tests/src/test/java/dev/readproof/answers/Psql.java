package dev.readproof.answers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.readproof.support.Launcher;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The oracle: a plain connection, which shares no code with the server or its driver. */
final class Psql {
  private static final String FIELD = "\u001F";
  private static final String RECORD = "\u001E";
  private static final String NULL = "\u001D";
  private static final String END = "\u001C";

  private Psql() {}

  /** The rows of each query, in which a NULL is null. */
  static List<List<List<@Nullable String>>> run(
      String url, Map<String, String> variables, Charset charset, List<String> queries)
      throws IOException {
    Path script = Files.createTempFile("oracle", ".sql");
    Path output = Files.createTempFile("oracle", ".out");
    try {
      String end = ";\n\\qecho " + END + "\n";
      Files.writeString(script, String.join(end, queries) + end, charset);
      ProcessBuilder psql =
          new ProcessBuilder(
              "psql",
              "-XqAt",
              "-vON_ERROR_STOP=1",
              "-F" + FIELD,
              "-R" + RECORD,
              "-Pnull=" + NULL,
              "-f" + script,
              "-o" + output,
              url);
      psql.environment().keySet().removeIf(name -> name.startsWith("PG"));
      psql.environment().putAll(variables);
      Launcher.Outcome outcome = Launcher.run(psql);
      assertThat(outcome.exit()).as(outcome.err()).isZero();
      String[] results = Files.readString(output, charset).split(END + "\n", -1);
      return Arrays.stream(results, 0, queries.size()).map(Psql::rows).toList();
    } finally {
      Files.delete(script);
      Files.delete(output);
    }
  }

  private static List<List<@Nullable String>> rows(String result) {
    List<List<@Nullable String>> rows = new ArrayList<>();
    if (!result.isEmpty()) {
      for (String row : result.substring(0, result.length() - 1).split(RECORD, -1)) {
        List<@Nullable String> cells = new ArrayList<>(List.of(row.split(FIELD, -1)));
        cells.replaceAll(cell -> NULL.equals(cell) ? null : cell);
        rows.add(cells);
      }
    }
    return rows;
  }
}
