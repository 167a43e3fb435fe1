package dev.readproof.gate.testdb;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.testcontainers.DockerClientFactory;
import org.testcontainers.postgresql.PostgreSQLContainer;
import org.testcontainers.utility.DockerImageName;

/** A server in a container. Testcontainers does the work, and reaps it if Java is killed. */
final class ContainerHost implements PostgresHost {
  private static final String FOLDER = "/tmp/readproof";
  private static final String DATA = FOLDER + "/data";

  private final PostgreSQLContainer container;

  ContainerHost(String image, Map<String, String> environment) {
    DockerImageName name = DockerImageName.parse(image).asCompatibleSubstituteFor("postgres");
    if (!DockerClientFactory.instance().isDockerAvailable()) {
      throw new IllegalStateException(
          "--container needs a Docker engine, and none answered. Start one, set DOCKER_HOST, or"
              + " leave the option out to use the embedded PostgreSQL.");
    }
    container =
        new PostgreSQLContainer(name)
            .withUsername(DisposablePostgres.SUPERUSER)
            .withDatabaseName("postgres")
            .withTmpFs(Map.of(FOLDER, "rw,mode=1777"))
            .withEnv("PGDATA", DATA)
            .withEnv(environment);
  }

  @Override
  public void create(String password, Map<String, String> settings) {
    List<String> command = new ArrayList<>(List.of("postgres"));
    settings.forEach((name, value) -> command.addAll(List.of("-c", name + "=" + value)));
    container.withPassword(password).withCommand(command.toArray(String[]::new)).start();
  }

  @Override
  public String address() {
    return container.getHost();
  }

  @Override
  public int port() {
    return container.getMappedPort(PostgreSQLContainer.POSTGRESQL_PORT);
  }

  @Override
  public Path folder() {
    return Path.of(FOLDER);
  }

  @Override
  public Path dataDirectory() {
    return Path.of(DATA);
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
