package dev.readproof.gate.cases;

import dev.readproof.json.Json;
import java.util.Map;
import java.util.Set;

/** One tool call. */
public record CaseStep(String tool, Map<String, Object> arguments) {
  private static final String SQL_TOOL = "run_select";
  private static final String SQL = "sql";

  public static CaseStep sql(String sql) {
    return new CaseStep(SQL_TOOL, Map.of(SQL, sql));
  }

  /** Whether it is SQL and nothing else, which any server's SQL tool can take. */
  public boolean isPlainSql() {
    return tool.equals(SQL_TOOL) && arguments.keySet().equals(Set.of(SQL));
  }

  /** The SQL, or else the call, as a person would read it. */
  public String text() {
    return isPlainSql() ? String.valueOf(arguments.get(SQL)) : tool + " " + Json.write(arguments);
  }
}
