package dev.readproof.gate.run;

import dev.readproof.gate.cases.CaseStep;
import java.util.Map;

/**
 * Any PostgreSQL MCP server on stdio.
 *
 * @param command a shell command, in which {@code {url}} stands for the database
 * @param tool the tool that takes SQL
 * @param argument that tool's argument for it
 */
public record ForeignServer(String command, String tool, String argument) {
  /** The call as this server takes it. Calls to other tools stay as they are. */
  CaseStep translate(CaseStep step) {
    return step.isPlainSql() ? new CaseStep(tool, Map.of(argument, step.text())) : step;
  }
}
