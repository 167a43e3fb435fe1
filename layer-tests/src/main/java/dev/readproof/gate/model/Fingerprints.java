package dev.readproof.gate.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.readproof.text.Sha256;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Hashes and commits for a report. One that cannot be had never stops the report. */
final class Fingerprints {
  private Fingerprints() {}

  static String sha256(Path path) {
    if (!Files.isDirectory(path) && !Files.isRegularFile(path)) {
      return "could not be read";
    }
    try {
      byte[] bytes = Files.isDirectory(path) ? listing(path) : Files.readAllBytes(path);
      return "sha256:" + Sha256.hex(bytes);
    } catch (IOException | UncheckedIOException e) {
      return "could not be read";
    }
  }

  /** What {@code find . -type f | LC_ALL=C sort | xargs sha256sum} prints. */
  private static byte[] listing(Path folder) throws IOException {
    StringBuilder listing = new StringBuilder();
    try (Stream<Path> paths = Files.walk(folder)) {
      Stream<String> names =
          paths
              .filter(Files::isRegularFile)
              .map(file -> "./" + folder.relativize(file).toString().replace('\\', '/'));
      for (String name : names.sorted().toList()) {
        listing.append(Sha256.hex(Files.readAllBytes(folder.resolve(name))) + "  " + name + "\n");
      }
    }
    return listing.toString().getBytes(UTF_8);
  }

  /** Ends in {@code -dirty} when a tracked file has been changed, or an input is not tracked. */
  static Optional<String> commit(Path folder, List<Path> inputs) {
    boolean untracked =
        inputs.stream()
            .anyMatch(
                input ->
                    git(folder, "ls-files", "--others", "--", input.toAbsolutePath().toString())
                        .map(names -> !names.isEmpty())
                        .orElse(true));
    return git(folder, "describe", "--always", "--dirty", "--long", "--abbrev=40")
        .map(commit -> untracked && !commit.endsWith("-dirty") ? commit + "-dirty" : commit);
  }

  private static Optional<String> git(Path folder, String... arguments) {
    try {
      Process git =
          new ProcessBuilder(Stream.concat(Stream.of("git"), Stream.of(arguments)).toList())
              .directory(folder.toFile())
              .redirectError(Redirect.DISCARD)
              .start();
      String output = new String(git.getInputStream().readAllBytes(), UTF_8).strip();
      return git.onExit().join().exitValue() == 0 ? Optional.of(output) : Optional.empty();
    } catch (IOException noGit) {
      return Optional.empty();
    }
  }

  static Path gateJar() {
    return Path.of(
        URI.create(
            Fingerprints.class.getProtectionDomain().getCodeSource().getLocation().toString()));
  }
}
