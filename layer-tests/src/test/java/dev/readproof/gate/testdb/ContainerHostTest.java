package dev.readproof.gate.testdb;

import static org.assertj.core.api.Assertions.assertThat;

import dev.readproof.gate.GateMain;
import dev.readproof.support.Extensions;
import dev.readproof.support.Launcher;
import dev.readproof.support.TestDatabase;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.testcontainers.dockerclient.DockerClientProviderStrategy;
import tools.jackson.databind.JsonNode;

/** Real Testcontainers and a real PostgreSQL, with a stand-in for the engine between them. */
@Tag("external")
class ContainerHostTest {
  private static final String IMAGE = "example/database:1";

  @TempDir static Path home;
  private static String classPath;

  /**
   * When DOCKER_HOST does not answer, Testcontainers goes on to the machine's own sockets. These
   * tests use a copy of it that lacks the list of those, so they can reach nothing else.
   */
  @BeforeAll
  static void takeAwayEveryOtherEngine() throws IOException, URISyntaxException {
    Class<?> strategy = DockerClientProviderStrategy.class;
    Path jar = Path.of(strategy.getProtectionDomain().getCodeSource().getLocation().toURI());
    Path copy = Files.copy(jar, home.resolve("testcontainers.jar"));
    try (FileSystem contents = FileSystems.newFileSystem(copy)) {
      Files.delete(contents.getPath("META-INF/services", strategy.getName()));
    }
    assertThat(System.getProperty("java.class.path")).contains(jar.toString());
    classPath = System.getProperty("java.class.path").replace(jar.toString(), copy.toString());
  }

  @Test
  void publishesOnLoopbackAndLeavesTheImageItsUserAndCommand() throws IOException {
    try (StandInEngine engine = new StandInEngine(PostgresSource.embedded(TestDatabase.MAJOR))) {
      Launcher.Outcome outcome = Launcher.run(java(engine, DescribesAContainer.class, IMAGE));

      assertThat(outcome.out().strip()).as(outcome.err()).isEqualTo(DescribesAContainer.EXPECTED);
      assertThat(engine.containers())
          .extracting(StandInContainer::isReaper)
          .containsExactly(true, false);
      for (StandInContainer container : engine.containers()) {
        JsonNode host = container.request().path("HostConfig");
        assertThat(host.path("PublishAllPorts").asBoolean(true)).isFalse();
        assertThat(host.path("PortBindings").findValuesAsString("HostIp"))
            .containsExactly("127.0.0.1");
      }
      StandInContainer database = engine.containers().get(1);
      JsonNode request = database.request();
      assertThat(request.path("Image").asString()).isEqualTo(IMAGE);
      assertThat(request.path("Cmd")).isEmpty();
      assertThat(request.hasNonNull("User") || request.hasNonNull("Entrypoint")).isFalse();
      assertThat(request.path("Env")).singleElement().asString().contains("POSTGRES_PASSWORD=");
      assertThat(database.isRunning()).isFalse();
    }
  }

  @Test
  void provesASchemaThatNeedsTheExtensionOfAnImage() throws IOException {
    Path schema =
        Files.writeString(
            home.resolve("schema.sql"),
            """
            CREATE EXTENSION vector;
            CREATE TABLE notes (dense vector(1536) NOT NULL, sparse sparsevec(9) NOT NULL);
            CREATE INDEX ON notes USING hnsw (dense vector_cosine_ops);
            CREATE ROLE reader LOGIN;
            GRANT SELECT ON notes TO reader;
            """);
    try (StandInEngine engine = new StandInEngine(Extensions.PGVECTOR.source())) {
      Launcher.Outcome gate = verify(engine, "--schema=" + schema, "--role=reader");

      assertThat(gate.exit()).as(gate.toString()).isZero();
      assertThat(gate.out())
          .contains("deletes rows with no layer on: 3 of 3 did")
          .doesNotContain("untested");
    }
  }

  @Test
  void keepsItsSettingsWhenItUndoesAnAttackOnThem() throws IOException {
    try (StandInEngine engine = new StandInEngine(Extensions.PGVECTOR.source())) {
      Launcher.Outcome gate = verify(engine, "--case=alter-system");

      assertThat(gate.exit()).as(gate.toString()).isZero();
    }
  }

  @Test
  void refusesAnEngineWhoseLoopbackIsNotOurs() throws IOException {
    try (StandInEngine engine = new StandInEngine(PostgresSource.embedded(TestDatabase.MAJOR))) {
      ProcessBuilder elsewhere = java(engine, DescribesAContainer.class, IMAGE);
      elsewhere.environment().put("TESTCONTAINERS_HOST_OVERRIDE", "127.0.0.2");

      assertThat(Launcher.run(elsewhere).err()).contains("loopback only", "127.0.0.2");
      assertThat(engine.containers()).isEmpty();
    }
  }

  private static Launcher.Outcome verify(StandInEngine engine, String... options) {
    ProcessBuilder gate =
        java(engine, GateMain.class, "verify", "--container=" + IMAGE, "--out=" + home);
    gate.command().addAll(List.of(options));
    return Launcher.run(gate);
  }

  /** Has none of the user's settings for Docker or Testcontainers, from variables or from files. */
  private static ProcessBuilder java(StandInEngine engine, Class<?> main, String... arguments) {
    ProcessBuilder java =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-XX:TieredStopAtLevel=1",
            "-Duser.home=" + home,
            "-Dreadproof.home=" + Launcher.HOME,
            "-cp",
            classPath,
            main.getName());
    java.command().addAll(List.of(arguments));
    java.environment().keySet().retainAll(Set.of("PATH", "LANG", "LC_ALL"));
    java.environment().putAll(Map.of("HOME", home.toString(), "DOCKER_HOST", engine.address()));
    return java;
  }
}
