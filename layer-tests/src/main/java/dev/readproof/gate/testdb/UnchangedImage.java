package dev.readproof.gate.testdb;

import java.sql.SQLException;
import java.util.Objects;
import java.util.stream.Stream;
import org.testcontainers.postgresql.PostgreSQLContainer;
import org.testcontainers.utility.DockerImageName;

/**
 * A container that runs its image's own command, as its own user. Testcontainers would replace
 * both, and an image may depend on them to find its configuration and to run its first scripts.
 */
final class UnchangedImage extends PostgreSQLContainer {
  private static final String USER_VARIABLE = "POSTGRES_USER=";

  UnchangedImage(String image) {
    super(DockerImageName.parse(image).asCompatibleSubstituteFor("postgres"));
    setCommandParts(new String[0]);
    withDatabaseName("postgres");
  }

  @Override
  protected void configure() {
    addEnv("POSTGRES_PASSWORD", getPassword());
  }

  @Override
  public String getHost() {
    return PostgresHost.LOOPBACK;
  }

  @Override
  public String getUsername() {
    String[] environment = getContainerInfo().getConfig().getEnv();
    return Stream.of(Objects.requireNonNull(environment))
        .filter(variable -> variable.startsWith(USER_VARIABLE))
        .map(variable -> variable.substring(USER_VARIABLE.length()))
        .findFirst()
        .orElse("postgres");
  }

  /** An image may log to a file. The server that runs its first scripts does not listen on TCP. */
  @Override
  protected void waitUntilContainerStarted() {
    try {
      createConnection("").close();
    } catch (SQLException e) {
      throw new IllegalStateException(e.getMessage(), e);
    }
  }
}
