package dev.readproof.gate.testdb;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A PostgreSQL that someone installed on this machine, with whatever extensions they gave it. */
public final class InstalledPostgres implements Distribution {
  private static final int OLDEST_MAJOR = 13;
  private static final List<String> NEEDED = List.of("initdb", "pg_ctl", "postgres");
  private static final Pattern MAJOR = Pattern.compile("\\(PostgreSQL\\) (\\d+)");

  /** Where Debian, Red Hat, a source build, Homebrew and Postgres.app put their versions. */
  private static final List<String> USUAL_PLACES =
      List.of(
          "/usr/lib/postgresql/*",
          "/usr/pgsql-*",
          "/usr/local/pgsql*",
          "/opt/homebrew/opt/postgresql*",
          "/usr/local/opt/postgresql*",
          "/Applications/Postgres.app/Contents/Versions/*");

  private final Path folder;

  InstalledPostgres(Path folder) {
    this.folder = folder.toAbsolutePath();
    for (String program : NEEDED) {
      if (!holds(folder, program)) {
        throw new IllegalArgumentException(
            "%s holds no %s. Give the folder of a server's programs, such as /usr/lib/postgresql/17/bin."
                .formatted(folder, program));
      }
    }
    Output version = ask(this.folder, "postgres", "--version");
    Matcher major = MAJOR.matcher(version.text());
    if (!major.find() || Integer.parseInt(major.group(1)) < OLDEST_MAJOR) {
      throw new IllegalArgumentException(
          "The gate needs PostgreSQL %s or later, but the one in %s says: %s"
              .formatted(OLDEST_MAJOR, folder, version.text()));
    }
  }

  /** The folders of programs, on PATH or in the usual places, that could create the extension. */
  public static List<Path> withExtension(String name) {
    Set<Path> folders = new LinkedHashSet<>();
    try {
      for (Path candidate : candidates()) {
        if (NEEDED.stream().allMatch(program -> holds(candidate, program))) {
          folders.add(candidate.toRealPath());
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return folders.stream().filter(folder -> hasExtension(folder, name)).toList();
  }

  @Override
  public Platform platform() {
    return Platform.current();
  }

  @Override
  public Path programs(Path runFolder) {
    return folder;
  }

  /** Nothing says which files around the folder belong to it, so none are copied. */
  @Override
  public Path programsForAnotherAccount(Path runFolder) {
    return folder;
  }

  private static List<Path> candidates() throws IOException {
    List<Path> candidates = new ArrayList<>();
    Stream.of(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator))
        .map(File::new)
        .filter(File::isAbsolute)
        .forEach(entry -> candidates.add(entry.toPath()));
    for (String place : USUAL_PLACES) {
      File pattern = new File(place);
      if (pattern.getParentFile().canRead()) {
        try (DirectoryStream<Path> versions =
            Files.newDirectoryStream(pattern.getParentFile().toPath(), pattern.getName())) {
          versions.forEach(version -> candidates.add(version.resolve("bin")));
        }
      }
    }
    return candidates;
  }

  private static boolean hasExtension(Path folder, String name) {
    Output share = ask(folder, "pg_config", "--sharedir");
    return share.succeeded() && new File(share.text(), "extension/" + name + ".control").isFile();
  }

  private static boolean holds(Path folder, String program) {
    return Files.isExecutable(folder.resolve(program))
        || Files.isExecutable(folder.resolve(program + ".exe"));
  }

  private static Output ask(Path folder, String program, String option) {
    try {
      return Output.of(new ProcessBuilder(folder.resolve(program).toString(), option));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
