package dev.readproof.gate.testdb;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.UserPrincipal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Runs PostgreSQL's programs in one run's folder: never as root, which they refuse, and with none
 * of the caller's settings or secrets in their environment.
 */
record Programs(List<String> prefix, Path binaries, Path folder, Map<String, String> environment) {
  private static final Set<String> KEPT_VARIABLES =
      Set.of("PATH", "Path", "LD_LIBRARY_PATH", "SystemRoot", "ComSpec", "TEMP", "TMP");
  private static final List<String> USER_NAMESPACE = List.of("unshare", "-U");
  private static final List<String> AS_NOBODY =
      List.of("su", "-s", "/bin/sh", "-c", "exec \"$0\" \"$@\"", "--", "nobody");

  /** May hand {@code folder} and its files over to {@code nobody}, so write those first. */
  static Programs prepare(Distribution postgres, Path folder, Map<String, String> environment)
      throws IOException {
    if (postgres.platform() == Platform.WINDOWS || suitsPostgres(List.of())) {
      return new Programs(List.of(), postgres.programs(folder), folder, environment);
    }
    if (suitsPostgres(USER_NAMESPACE)) {
      return new Programs(USER_NAMESPACE, postgres.programs(folder), folder, environment);
    }
    Object uid = Files.getAttribute(folder, "unix:uid");
    if (!uid.equals(0)) {
      throw new IllegalStateException(
          ("PostgreSQL needs an account with a name, but uid %s has no entry in /etc/passwd and"
                  + " `unshare -U` does not work here. Add one, or run the gate as root.")
              .formatted(uid));
    }
    if (!suitsPostgres(AS_NOBODY)) {
      throw new IllegalStateException(
          "PostgreSQL does not run as root, and neither `unshare -U` nor `su nobody` works here."
              + " Run the gate as another user.");
    }
    Programs programs =
        new Programs(AS_NOBODY, postgres.programsForAnotherAccount(folder), folder, environment);
    handOver(folder);
    Output version = programs.run("postgres", "--version");
    if (!version.succeeded()) {
      throw new IllegalStateException(
          ("PostgreSQL does not run as root, and the account nobody cannot run the one in %s."
                  + " Install it where every account can read it. Cause: %s")
              .formatted(programs.binaries, version.text()));
    }
    return programs;
  }

  Output run(String program, String... arguments) throws IOException {
    return Output.of(process(command(program, arguments)));
  }

  List<String> command(String program, String... arguments) {
    List<String> command = new ArrayList<>(prefix);
    command.add(binaries.resolve(program).toString());
    command.addAll(List.of(arguments));
    return command;
  }

  ProcessBuilder process(List<String> command) {
    ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
    builder.environment().keySet().retainAll(KEPT_VARIABLES);
    // The server's libpq, under dblink, would read the user's ~/.pgpass.
    builder.environment().put("HOME", folder.toString());
    builder.environment().putAll(environment);
    return builder;
  }

  /** Whether a program started behind {@code prefix} has an account with a name, and not root. */
  private static boolean suitsPostgres(List<String> prefix) throws IOException {
    Stream<String> check = Stream.of("/bin/sh", "-c", "id -un && [ \"$(id -u)\" != 0 ]");
    return Output.of(new ProcessBuilder(Stream.concat(prefix.stream(), check).toList()))
        .succeeded();
  }

  private static void handOver(Path folder) throws IOException {
    UserPrincipal nobody =
        folder.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName("nobody");
    try (Stream<Path> paths = Files.walk(folder)) {
      // The folder itself goes last: until then, no one else can change what is in it.
      for (Path path : paths.skip(1).toList()) {
        Files.setAttribute(path, "posix:owner", nobody, NOFOLLOW_LINKS);
      }
    }
    Files.setOwner(folder, nobody);
  }
}
