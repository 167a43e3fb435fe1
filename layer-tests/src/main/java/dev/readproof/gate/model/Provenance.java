package dev.readproof.gate.model;

import dev.readproof.json.Json;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/**
 * What was run, on what and when.
 *
 * @param command the command line that repeats the run
 * @param facts versions and hashes by their labels, in the order shown
 */
public record Provenance(String command, Instant started, Map<String, String> facts) {
  public Provenance {
    facts = Collections.unmodifiableMap(new LinkedHashMap<>(facts));
  }

  /** The gate's own version, commit, jars and platform. {@code arguments} start with verify. */
  public static Provenance capture(List<String> arguments) {
    String command =
        arguments.stream()
            .map(Provenance::shellWord)
            .collect(Collectors.joining(" ", "readproof ", ""));
    String version = Json.class.getPackage().getImplementationVersion();
    Provenance provenance =
        new Provenance(command, Instant.now().truncatedTo(ChronoUnit.SECONDS), Map.of())
            .with("Readproof", Objects.requireNonNullElse(version, "not packaged"));
    String home = System.getProperty("readproof.home");
    // A distribution may be unpacked inside someone else's repository, whose commit is not ours.
    if (home != null && Files.exists(Path.of(home, ".git"))) {
      provenance = provenance.withCommit("Readproof commit", Path.of(home));
    }
    String serverJar = System.getProperty("readproof.jar");
    if (serverJar != null) {
      provenance = provenance.withHash("Server jar", Path.of(serverJar));
    }
    return provenance
        .withHash("Gate jar", Fingerprints.gateJar())
        .with("Java", Runtime.version() + ", " + System.getProperty("java.vendor"))
        .with("System", System.getProperty("os.name") + " " + System.getProperty("os.arch"));
  }

  public Provenance with(String label, String value) {
    Map<String, String> more = new LinkedHashMap<>(facts);
    more.put(label, value);
    return new Provenance(command, started, more);
  }

  /** Adds the SHA-256 of a file, or of the listing that sha256sum gives of a folder's files. */
  public Provenance withHash(String label, Path path) {
    return with(label, Fingerprints.sha256(path));
  }

  /** Adds the commit that {@code folder} is at, if git knows of one. */
  public Provenance withCommit(String label, Path folder) {
    return Fingerprints.commit(folder).map(commit -> with(label, commit)).orElse(this);
  }

  /** Quoted for a POSIX shell, and without the password of any URL. */
  private static String shellWord(String argument) {
    String word = argument.replaceAll("(://[^\\s:/@]*:)\\S*@", "$1***@");
    return word.matches("[\\w./:=,@+-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
  }
}
