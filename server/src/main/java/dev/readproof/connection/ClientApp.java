package dev.readproof.connection;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** The clients whose configuration we can write. */
public enum ClientApp {
  CLAUDE_CODE(".mcp.json"),
  CLAUDE_DESKTOP("claude_desktop_config.json"),
  CURSOR(".cursor/mcp.json"),
  VSCODE(".vscode/mcp.json"),
  CODEX("~/.codex/config.toml");

  private final String file;

  ClientApp(String file) {
    this.file = file;
  }

  public static ClientApp named(String name) {
    for (ClientApp client : values()) {
      if (ConnectionKeys.folded(client.name()).equals(ConnectionKeys.folded(name))) {
        return client;
      }
    }
    List<String> names =
        Arrays.stream(values())
            .map(client -> client.name().replace('_', '-').toLowerCase(Locale.ROOT))
            .toList();
    throw new IllegalArgumentException(
        "The client must be one of: " + String.join(", ", names) + ".");
  }

  /** Where its configuration lives. */
  public String file() {
    return file;
  }

  /** Whether its configuration can refer to a variable of its own environment. */
  public boolean passesVariables() {
    return this != CLAUDE_DESKTOP;
  }
}
