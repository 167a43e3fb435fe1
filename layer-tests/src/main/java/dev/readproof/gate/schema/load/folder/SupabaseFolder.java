package dev.readproof.gate.schema.load.folder;

import dev.readproof.gate.schema.load.script.ScriptFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** The folder that Supabase's command line keeps in a project. */
public final class SupabaseFolder {
  private SupabaseFolder() {}

  /** That folder, if {@code path} is in it or in a folder directly below it. */
  public static Optional<Path> around(Path path) {
    return Stream.iterate(path.toAbsolutePath().normalize(), Objects::nonNull, Path::getParent)
        .limit(Files.isDirectory(path) ? 2 : 3)
        .filter(SupabaseFolder::isOne)
        .findFirst();
  }

  public static boolean isOne(Path folder) {
    Path settings = folder.resolve("config.toml");
    return (folder.endsWith("supabase") && Files.isDirectory(folder))
        || (Files.isRegularFile(settings)
            && ScriptFile.read(settings).matches("(?sm).*^project_id\\h*=.*"));
  }

  static boolean holdsMigrations(Path folder) {
    return folder.toAbsolutePath().normalize().endsWith("migrations") && around(folder).isPresent();
  }
}
