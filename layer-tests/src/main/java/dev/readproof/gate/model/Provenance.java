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
import org.jspecify.annotations.Nullable;

/**
 * What was run, on what and when.
 *
 * @param command the command line that repeats the run
 * @param facts versions and hashes by their labels, in the order shown
 * @param subject what was tested, in words; null until the run knows
 * @param selection null unless only some cases were asked for
 */
public record Provenance(
    String command,
    Instant started,
    Map<String, String> facts,
    @Nullable String subject,
    @Nullable Selection selection) {
  /** The cases and classes that {@code --case} named, and how many cases a whole run has. */
  public record Selection(List<String> names, int outOf) {}

  public static final String SERVER_JAR = "Server jar";

  public Provenance(String command, Instant started, Map<String, String> facts) {
    this(command, started, facts, null, null);
  }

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
      provenance = provenance.withCommit("Readproof commit", Path.of(home), List.of());
    }
    String serverJar = System.getProperty("readproof.jar");
    if (serverJar != null) {
      provenance = provenance.withHash(SERVER_JAR, Path.of(serverJar));
    }
    return provenance
        .withHash("Gate jar", Fingerprints.gateJar())
        .with("Java", Runtime.version() + ", " + System.getProperty("java.vendor"))
        .with("System", System.getProperty("os.name") + " " + System.getProperty("os.arch"));
  }

  public Provenance with(String label, String value) {
    Map<String, String> more = new LinkedHashMap<>(facts);
    more.put(label, value);
    return new Provenance(command, started, more, subject, selection);
  }

  public Provenance relabelled(String label, String newLabel) {
    Map<String, String> all = new LinkedHashMap<>();
    facts.forEach((key, value) -> all.put(key.equals(label) ? newLabel : key, value));
    return new Provenance(command, started, all, subject, selection);
  }

  public Provenance about(String subject) {
    return new Provenance(command, started, facts, subject, selection);
  }

  public Provenance limitedTo(Selection selection) {
    return new Provenance(command, started, facts, subject, selection);
  }

  /** Such as " at commit 1a2b3c4d5e6f", or nothing if no such commit is among the facts. */
  public String atCommit(String label) {
    String commit = facts.get(label);
    return commit == null
        ? ""
        : " at commit "
            + commit
                .replaceFirst(".*(\\p{XDigit}{12})\\p{XDigit}{28}", "$1")
                .replace("-dirty", " (with uncommitted changes)");
  }

  /** Adds the SHA-256 of a file, or of the listing that sha256sum gives of a folder's files. */
  public Provenance withHash(String label, Path path) {
    return with(label, Fingerprints.sha256(path));
  }

  /** Adds the commit that {@code folder} is at, if git knows of one. */
  public Provenance withCommit(String label, Path folder, List<Path> inputs) {
    return Fingerprints.commit(folder, inputs).map(commit -> with(label, commit)).orElse(this);
  }

  /** Quoted for a POSIX shell, and without the password of any URL. */
  public static String shellWord(String argument) {
    String word = argument.replaceAll("(://[^\\s:/@]*:)\\S*@", "$1***@");
    return word.matches("[\\w./:=,@+-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
  }
}
