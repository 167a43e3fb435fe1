package dev.readproof.gate.testdb;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.commons.io.file.PathUtils;
import org.jspecify.annotations.Nullable;

/** A server on this machine's loopback that asks for a password from its first moment. */
final class EmbeddedHost implements PostgresHost {
  private static final int PORT_ATTEMPTS = 5;

  /** The md5 method takes SCRAM passwords as well. */
  private static final String ACCESS =
      "host all all 127.0.0.0/8 md5\nhost replication all 127.0.0.0/8 md5\n";

  /** Its input ends when Java dies, even by SIGKILL, which no shutdown hook outlives. */
  private static final String WATCHDOG = "trap '' INT HUP; read -r _; \"$@\"; rm -rf \"$0\"";

  private final Distribution binaries;
  private final Map<String, String> environment;
  private @Nullable Path folder;
  private @Nullable Programs programs;
  private @Nullable Process watchdog;
  private int port;

  EmbeddedHost(Distribution binaries, Map<String, String> environment) {
    this.binaries = binaries;
    this.environment = environment;
  }

  @Override
  public void create(String password, Map<String, String> settings) throws IOException {
    folder = Files.createTempDirectory("readproof-").toAbsolutePath();
    Path passwordFile = Files.writeString(folder.resolve("password"), password);
    programs = Programs.prepare(binaries, folder, environment);
    if (binaries.platform() != Platform.WINDOWS) {
      watchdog = startWatchdog(programs);
    }
    require(
        programs.run(
            "initdb",
            "--pgdata=data",
            "--username=" + DisposablePostgres.SUPERUSER,
            "--pwfile=password",
            "--auth=scram-sha-256",
            "--encoding=UTF8",
            "--locale=" + (binaries.platform().isLinux() ? "C.UTF-8" : "C"),
            "--no-sync"));
    Files.delete(passwordFile);
    Files.writeString(dataDirectory().resolve("pg_hba.conf"), ACCESS);
    configure(Map.of("listen_addresses", LOOPBACK, "unix_socket_directories", ""));
    configure(settings);
    startOnFreePort();
  }

  private Process startWatchdog(Programs programs) throws IOException {
    List<String> command = new ArrayList<>();
    if (binaries.platform().isLinux()) {
      // In a session of its own, it outlives a kill of our whole process group, as the server does.
      command.add("setsid");
    }
    command.addAll(List.of("/bin/sh", "-c", WATCHDOG, folder().toString()));
    command.addAll(programs.command("pg_ctl", "stop", "--pgdata=data", "--mode=immediate"));
    return programs
        .process(command)
        .redirectErrorStream(true)
        .redirectOutput(Redirect.DISCARD)
        .start();
  }

  private void startOnFreePort() throws IOException {
    for (int attempt = 1; ; attempt++) {
      try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
        port = free.getLocalPort();
      }
      configure(Map.of("port", Integer.toString(port)));
      Output started = start();
      // Someone else can take the port between our look and the server's bind.
      if (attempt == PORT_ATTEMPTS || !started.text().contains("could not bind")) {
        require(started);
        return;
      }
    }
  }

  private void configure(Map<String, String> settings) throws IOException {
    Files.writeString(
        dataDirectory().resolve("postgresql.conf"), PostgresHost.lines(settings), APPEND);
  }

  private Output start() throws IOException {
    Path log = folder().resolve("server.log");
    Files.deleteIfExists(log);
    Output started = control("start", "--log=server.log");
    return started.succeeded() || !Files.exists(log)
        ? started
        : new Output(false, new String(Files.readAllBytes(log), UTF_8).strip());
  }

  private Output control(String action, String option) throws IOException {
    return Objects.requireNonNull(programs)
        .run("pg_ctl", action, "--pgdata=data", "--silent", "--timeout=120", option);
  }

  private static void require(Output output) {
    if (!output.succeeded()) {
      throw new IllegalStateException("The disposable PostgreSQL failed: " + output.text());
    }
  }

  @Override
  public int port() {
    return port;
  }

  @Override
  public Path folder() {
    return Objects.requireNonNull(folder);
  }

  @Override
  public Path dataDirectory() {
    return folder().resolve("data");
  }

  @Override
  public void stop() throws IOException {
    require(control("stop", "--mode=fast"));
  }

  @Override
  public void resume() throws IOException {
    require(start());
  }

  @Override
  public void destroy() throws IOException {
    if (folder == null || !Files.exists(folder)) {
      return;
    }
    if (Files.exists(dataDirectory().resolve("postmaster.pid"))) {
      control("stop", "--mode=immediate");
    }
    PathUtils.deleteDirectory(folder);
    if (watchdog != null) {
      watchdog.toHandle().destroyForcibly();
    }
  }
}
