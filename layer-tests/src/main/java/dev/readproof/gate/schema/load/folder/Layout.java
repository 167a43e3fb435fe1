package dev.readproof.gate.schema.load.folder;

import dev.readproof.gate.schema.load.script.ScriptReader;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What a tool makes of a folder. {@link Strays} judges the files that it does not account for.
 *
 * @param order the files that it runs on an empty database
 * @param passedOver the files that it knows and does not run, each with the reason
 */
record Layout(MigrationTool tool, List<Path> order, Map<Path, String> passedOver) {
  static final String UNDOES = "It undoes a migration.";

  static Layout of(Folder folder, ScriptReader reader) {
    return FlywayLayout.of(folder)
        .or(() -> DrizzleLayout.of(folder))
        .or(() -> PrismaLayout.of(folder))
        .or(() -> DieselLayout.of(folder))
        .orElseGet(() -> FlatLayout.of(folder, reader));
  }

  Layout(MigrationTool tool, List<Path> order) {
    this(tool, order, Map.of());
  }

  Layout passingOver(Collection<Path> files, String reason) {
    Map<Path, String> more = new HashMap<>(passedOver);
    files.forEach(file -> more.put(file, reason));
    return new Layout(tool, order, more);
  }
}
