package dev.readproof.gate;

import dev.readproof.gate.run.ForeignServer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import picocli.CommandLine.Option;

/** The options of {@code verify} that name other servers. */
final class ServerOptions {
  /** Each is known by a letter. */
  private static final int MAX_SERVERS = 26;

  @Option(
      names = "--server",
      paramLabel = "COMMAND",
      description =
          "Starts an MCP server on stdio; {url} stands for the database. Repeat it to compare servers.")
  private List<String> commands = new ArrayList<>();

  @Option(
      names = "--tool",
      paramLabel = "NAME",
      description = "Its tool for SQL (run_select). Once, or once for each server.")
  private List<String> tools = new ArrayList<>();

  @Option(
      names = "--argument",
      paramLabel = "NAME",
      description = "That tool's argument (sql). Once, or once for each server.")
  private List<String> arguments = new ArrayList<>();

  boolean isGiven() {
    return !commands.isEmpty();
  }

  void check() {
    VerifyCommand.require(
        isGiven() || (tools.isEmpty() && arguments.isEmpty()),
        "--tool and --argument need --server.");
    VerifyCommand.require(
        commands.size() <= MAX_SERVERS, "Give at most " + MAX_SERVERS + " servers.");
    for (List<String> names : List.of(tools, arguments)) {
      VerifyCommand.require(
          names.size() <= 1 || names.size() == commands.size(),
          "Give --tool and --argument once for all servers, or once for each.");
    }
  }

  List<ForeignServer> servers() {
    return IntStream.range(0, commands.size())
        .mapToObj(
            index ->
                new ForeignServer(
                    commands.get(index),
                    pick(tools, index, "run_select"),
                    pick(arguments, index, "sql")))
        .toList();
  }

  private static String pick(List<String> names, int index, String otherwise) {
    return names.isEmpty() ? otherwise : names.get(names.size() == 1 ? 0 : index);
  }
}
