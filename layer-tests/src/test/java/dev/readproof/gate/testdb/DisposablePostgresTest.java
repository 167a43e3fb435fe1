package dev.readproof.gate.testdb;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.readproof.support.Launcher;
import dev.readproof.support.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DisposablePostgresTest {
  @TempDir Path scratch;
  private Path temporary;

  @BeforeEach
  void makeTemporaryFolder() throws IOException {
    temporary = Files.createDirectory(scratch.resolve("it's temporary"));
    // Under root, the account that the server falls back to must be able to get there.
    Files.setPosixFilePermissions(scratch, PosixFilePermissions.fromString("rwx--x--x"));
  }

  @Test
  void asksForThePasswordAndListensOnLoopbackAlone() {
    TestDatabase database = TestDatabase.create(DisposablePostgres.DEFAULT_MAJOR, "");
    String url = "jdbc:postgresql://127.0.0.1:" + database.postgres().port() + "/postgres";

    assertThatThrownBy(() -> DriverManager.getConnection(url, "postgres", "wrong").close())
        .isInstanceOfSatisfying(
            SQLException.class, e -> assertThat(e.getSQLState()).isEqualTo("28P01"));
    assertThat(database.value("SHOW listen_addresses")).isEqualTo("127.0.0.1");
    assertThat(database.value("SHOW unix_socket_directories")).isEmpty();
    assertThat(database.value("SHOW server_version") + ".0")
        .isEqualTo(PostgresBinaries.of(DisposablePostgres.DEFAULT_MAJOR).version());
  }

  @Test
  void resumesWithItsDataAndIsGoneWhenClosed() throws Exception {
    DisposablePostgres postgres = DisposablePostgres.start(18, Map.of());
    try (postgres) {
      postgres.execute("postgres", "CREATE DATABASE \"a/b?c\"");
      postgres.stop();
      postgres.resume();
      try (Connection connection = postgres.connect("postgres", "a/b?c")) {
        assertThat(connection.getCatalog()).isEqualTo("a/b?c");
      }
    }
    assertThat(postgres.folder()).doesNotExist();
  }

  @ParameterizedTest
  @ValueSource(strings = {"-TERM ", "-KILL -"})
  void cleansUpAfterASignalAndPassesOnNoSecret(String signal) throws Exception {
    ProcessBuilder program = program(18, "4MB");
    program.environment().putAll(Map.of("PGPASSWORD", "hunter2", "DATABASE_URL", "hunter2"));
    // Gives it a process group of its own, which a minus sign before its id names.
    program.command().add(0, "setsid");
    Process java = program.start();
    Path folder = Path.of(java.inputReader(UTF_8).readLine());
    ProcessHandle server = postmaster(folder);
    assertThat(folder.resolve("environment")).content().contains("PATH=").doesNotContain("hunter2");
    List<ProcessHandle> children = java.children().toList();

    Launcher.run(new ProcessBuilder("sh", "-c", "kill " + signal + java.pid()));

    java.onExit().get(1, TimeUnit.MINUTES);
    server.onExit().get(1, TimeUnit.MINUTES);
    for (ProcessHandle watchdog : children) {
      watchdog.onExit().get(1, TimeUnit.MINUTES);
    }
    assertThat(temporary).isEmptyDirectory();
  }

  @Test
  void startsWhereUserNamespacesAreForbidden() throws IOException {
    ProcessBuilder program = withFailing("unshare", program(18, "4MB"));

    Launcher.Outcome outcome = Launcher.run(program);

    assertThat(outcome.exit()).as(outcome.err()).isZero();
    assertThat(temporary).isEmptyDirectory();
  }

  @Test
  void keepsItsBinariesInTheHomeThatTheEnvironmentNames() throws IOException {
    ProcessBuilder program = withFailing("mvn", program(18, "4MB"));
    program.environment().remove("XDG_CACHE_HOME");
    program.environment().put("HOME", scratch.toString());

    Launcher.Outcome outcome = Launcher.run(program);

    assertThat(outcome.exit()).as(outcome.err()).isZero();
    assertThat(scratch.resolve(".cache/readproof/postgresql")).isNotEmptyDirectory();
  }

  @Test
  @Tag("external")
  void startsForAUidThatHasNoNameOrSaysWhyItCannot() throws IOException {
    ProcessBuilder program = program(18, "4MB");
    program.command().addAll(0, List.of("unshare", "--map-user=54321", "--map-group=54321"));

    Launcher.Outcome outcome = Launcher.run(program);

    assertThat(outcome.exit()).as(outcome.err()).isZero();
    assertThat(Launcher.run(withFailing("unshare", program)).err())
        .contains("uid 54321 has no entry in /etc/passwd");
    assertThat(temporary).isEmptyDirectory();
  }

  @Test
  void aFailedStartSaysWhyAndLeavesNothing() {
    assertThat(Launcher.run(program(18, "plenty")).err())
        .contains("invalid value for parameter \"work_mem\"");
    assertThat(temporary).isEmptyDirectory();
  }

  @Test
  void ignoresBinariesThatOthersCouldHavePlantedAndSaysWhenMavenFails() throws IOException {
    Path cache = Files.createDirectories(scratch.resolve(".cache/readproof/postgresql"));
    Files.createDirectory(cache.resolve("postgresql-15.20.0-" + Platform.current().id()));
    Files.setPosixFilePermissions(cache, PosixFilePermissions.fromString("rwxrwxrwx"));
    ProcessBuilder program = withFailing("mvn", program(15, "4MB"));
    program.environment().put("XDG_CACHE_HOME", scratch.resolve(".cache").toString());

    assertThat(Launcher.run(program).err()).contains("Maven could not fetch", ":15.20.0", "denied");
    assertThat(temporary).isEmptyDirectory();
  }

  @ParameterizedTest
  @CsvSource({
    "Linux, amd64, false, linux-amd64",
    "Linux, amd64, true, linux-amd64-alpine",
    "Linux, aarch64, false, linux-arm64v8",
    "Linux, aarch64, true, linux-arm64v8-alpine",
    "Mac OS X, aarch64, false, darwin-amd64",
    "Mac OS X, x86_64, false, darwin-amd64",
    "Windows 11, amd64, false, windows-amd64"
  })
  void choosesBinariesThatTheBuildShips(String system, String cpu, boolean alpine, String id) {
    assertThat(Platform.of(system, cpu, alpine).id()).isEqualTo(id);
    assertThat(Launcher.HOME.resolve("layer-tests/pom.xml"))
        .content()
        .contains("<postgres.platform>" + id + "<");
  }

  @Test
  void namesWhatItHasNoBinariesFor() {
    assertThatThrownBy(() -> Platform.of("Linux", "s390x", false)).hasMessageContaining("s390x");
    assertThatThrownBy(() -> DisposablePostgres.start(12, Map.of()))
        .hasMessage("PostgreSQL 12 is not one of 13 to 19.");
  }

  private ProcessBuilder program(int major, String workMemory) {
    return new ProcessBuilder(
        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
        "-XX:TieredStopAtLevel=1",
        "-Djava.io.tmpdir=" + temporary,
        "-cp",
        System.getProperty("java.class.path"),
        HoldsAServer.class.getName(),
        Integer.toString(major),
        workMemory);
  }

  private ProcessBuilder withFailing(String tool, ProcessBuilder program) throws IOException {
    Path script = Files.writeString(scratch.resolve(tool), "#!/bin/sh\necho denied; exit 1\n");
    assertThat(script.toFile().setExecutable(true)).isTrue();
    program.environment().merge("PATH", scratch.toString(), (path, first) -> first + ":" + path);
    return program;
  }

  private static ProcessHandle postmaster(Path folder) throws IOException {
    String pid = Files.readAllLines(folder.resolve("data/postmaster.pid")).get(0);
    return ProcessHandle.of(Long.parseLong(pid)).orElseThrow();
  }
}
