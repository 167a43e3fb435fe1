package dev.readproof.gate.testdb;

import dev.readproof.sql.SqlText;
import dev.readproof.text.Resources;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Map;
import java.util.Objects;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;
import org.testcontainers.DockerClientFactory;
import org.testcontainers.containers.ContainerFetchException;
import org.testcontainers.containers.ContainerLaunchException;
import org.testcontainers.images.builder.Transferable;

/** A server in a container. Testcontainers does the work, and reaps it if Java is killed. */
final class ContainerHost implements PostgresHost {
  private static final String FOLDER = "/tmp/readproof";

  /** The image runs these scripts in the order of their names, before the server's real start. */
  private static final String SETTINGS_SCRIPT = "/docker-entrypoint-initdb.d/zzzz-readproof.sh";

  private final String image;
  private final UnchangedImage container;
  private @Nullable Path dataDirectory;

  ContainerHost(String image, Map<String, String> environment) {
    this.image = image;
    container = new UnchangedImage(image);
    container.withTmpFs(Map.of(FOLDER, "rw,mode=1777")).withEnv(environment);
    requireEngineOnThisHost();
  }

  private static void requireEngineOnThisHost() {
    String engine;
    try {
      engine = DockerClientFactory.instance().dockerHostIpAddress();
    } catch (IllegalStateException e) {
      throw new IllegalStateException(
          "--container needs a Docker engine, and none answered. Start one, set DOCKER_HOST, or"
              + " leave the option out to use the embedded PostgreSQL.",
          e);
    }
    if (!engine.equals("localhost") && !engine.equals(LOOPBACK)) {
      throw new IllegalStateException(
          ("--container publishes PostgreSQL on loopback only, but the engine's ports are at %s."
                  + " Run the gate on the engine's host, or inside the image with --postgres-bin.")
              .formatted(engine));
    }
  }

  @Override
  public void create(String password, Map<String, String> settings) {
    // The one file that is read whichever configuration the image's command names.
    String script =
        "cat >>\"$PGDATA/postgresql.auto.conf\" <<'END'\n" + PostgresHost.lines(settings) + "END\n";
    container.withPassword(password).withCopyToContainer(Transferable.of(script), SETTINGS_SCRIPT);
    try {
      container.start();
      try (SqlSession session = new SqlSession(container.createConnection(""))) {
        session.execute(
            Resources.read(ContainerHost.class, "superuser.sql")
                .formatted(SqlText.literal(password)));
        dataDirectory = Path.of(session.values("SHOW data_directory").get(0));
        requireSettings(session, settings);
      }
    } catch (ContainerFetchException | ContainerLaunchException | SQLException e) {
      throw new IllegalStateException(
          "The image %s did not start: %s".formatted(image, ExceptionUtils.getRootCauseMessage(e)),
          e);
    }
  }

  /** Without them the server's own background work would look to the witness like an attack. */
  private void requireSettings(SqlSession session, Map<String, String> settings)
      throws SQLException {
    if (!session.values("SELECT name FROM pg_file_settings").containsAll(settings.keySet())) {
      throw new IllegalStateException(
          "The image %s did not run %s, as the official one does."
              .formatted(image, SETTINGS_SCRIPT));
    }
  }

  @Override
  public int port() {
    return container.getMappedPort(UnchangedImage.POSTGRESQL_PORT);
  }

  @Override
  public Path folder() {
    return Path.of(FOLDER);
  }

  @Override
  public Path dataDirectory() {
    return Objects.requireNonNull(dataDirectory);
  }

  @Override
  public void stop() {
    throw new UnsupportedOperationException("A container would lose its data and its port.");
  }

  @Override
  public void resume() {
    throw new UnsupportedOperationException("A container cannot be stopped, so never resumes.");
  }

  @Override
  public void destroy() {
    container.stop();
  }
}
