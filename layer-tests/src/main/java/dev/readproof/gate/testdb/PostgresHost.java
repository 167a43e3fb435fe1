package dev.readproof.gate.testdb;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;

/** The place where one disposable server runs. */
interface PostgresHost {
  /** Makes a new cluster whose superuser has {@code password}, and starts it. */
  void create(String password, Map<String, String> settings) throws IOException;

  String address();

  int port();

  Path folder();

  Path dataDirectory();

  void stop() throws IOException;

  void resume() throws IOException;

  /** Removes all that {@link #create} made, however far it got. A second call does nothing. */
  void destroy() throws IOException;
}
