package dev.readproof.gate.testdb;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;

/** The place where one disposable server runs. */
interface PostgresHost {
  String LOOPBACK = "127.0.0.1";

  /** Makes a new cluster whose superuser has {@code password}, and starts it. */
  void create(String password, Map<String, String> settings) throws IOException;

  int port();

  Path folder();

  Path dataDirectory();

  void stop() throws IOException;

  void resume() throws IOException;

  /** Removes all that {@link #create} made, however far it got. A second call does nothing. */
  void destroy() throws IOException;

  /** Settings as the lines of a configuration file. */
  static String lines(Map<String, String> settings) {
    StringBuilder lines = new StringBuilder();
    settings.forEach(
        (name, value) ->
            lines.append(
                "%s = '%s'\n"
                    .formatted(name, value.replaceAll("['\\\\]", "$0$0").replace("\n", "\\n"))));
    return lines.toString();
  }
}
