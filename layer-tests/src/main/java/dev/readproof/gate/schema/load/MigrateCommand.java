package dev.readproof.gate.schema.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.readproof.gate.testdb.DisposablePostgres;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;

/**
 * The team's own command that migrates a database.
 *
 * @param command for {@code sh}, with {@code {url}} and {@code {jdbc-url}} standing for the
 *     database
 */
public record MigrateCommand(String command, Duration timeLimit) {
  private static final int OUTPUT_SHOWN = 4_000;
  private static final Pattern ROLE_EXISTS = Pattern.compile("role \\S+ already exists");

  /** Runs it on {@code database}, and gives the end of its output. */
  String run(DisposablePostgres postgres, String database) {
    ProcessBuilder shell = new MigrateTarget(postgres, database).shell(command);
    try {
      // Not a pipe, which a daemon that the tool leaves behind would hold open.
      Path log = Files.createTempFile("readproof-", ".out");
      try {
        Optional<String> failure =
            failureOf(shell.redirectErrorStream(true).redirectOutput(log.toFile()));
        String output = shown(log).replace(postgres.password(), "***");
        if (failure.isPresent()) {
          throw new LoadFailure(
              "The --migrate command %s %s%s".formatted(failure.get(), advice(output), output));
        }
        return output;
      } finally {
        Files.deleteIfExists(log);
      }
    } catch (IOException e) {
      throw new LoadFailure("The --migrate command could not be run: " + e.getMessage());
    }
  }

  private Optional<String> failureOf(ProcessBuilder shell) throws IOException {
    Process process = shell.start();
    Thread cleanUp = new Thread(() -> end(process));
    Runtime.getRuntime().addShutdownHook(cleanUp);
    try {
      // A tool that asks a question gets no answer, and need not wait for one.
      process.getOutputStream().close();
      if (!process.waitFor(timeLimit.toMillis(), TimeUnit.MILLISECONDS)) {
        return Optional.of(
            "did not end in %s s, the limit of --migrate-timeout."
                .formatted(timeLimit.toSeconds()));
      }
      return process.exitValue() == 0
          ? Optional.empty()
          : Optional.of("failed with exit status " + process.exitValue() + ".");
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return Optional.of("was interrupted.");
    } finally {
      end(process);
      Runtime.getRuntime().removeShutdownHook(cleanUp);
    }
  }

  private static String advice(String output) {
    return ROLE_EXISTS.matcher(output).find()
        ? "The roles of the --grants file exist before it runs, so that file must not create one that a migration creates. "
        : MissingExtension.advice(output);
  }

  private static void end(Process process) {
    List<ProcessHandle> descendants = process.descendants().toList();
    process.destroyForcibly();
    descendants.forEach(ProcessHandle::destroyForcibly);
  }

  private static String shown(Path log) throws IOException {
    String text;
    try (InputStream in = Files.newInputStream(log)) {
      in.skipNBytes(Math.max(0, Files.size(log) - OUTPUT_SHOWN));
      text = new String(in.readNBytes(OUTPUT_SHOWN), UTF_8);
    }
    String plain = text.replaceAll("\\e\\[[\\d;]*[A-Za-z]|[\\p{Cntrl}&&[^\\n\\t]]", "").strip();
    return plain.isEmpty() ? "It printed nothing." : "Its output ends:\n" + plain;
  }
}
