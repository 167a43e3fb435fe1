package dev.readproof.gate.schema.load.folder;

import dev.readproof.gate.model.Omission;
import dev.readproof.gate.schema.load.script.Script;
import dev.readproof.gate.schema.load.script.ScriptReader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * What one path holds to run, under one rule: where it is not sure what the real tool would run, or
 * in what order, reading fails with the {@code --migrate} line to use.
 *
 * @param advice that line, for an error that comes later
 */
public record Migrations(
    MigrationTool tool,
    boolean isFolder,
    List<Script> scripts,
    List<Omission> leftOut,
    String advice) {
  public static Migrations ofFile(Path file, ScriptReader reader) {
    Folder around = new Folder(file.toAbsolutePath().resolveSibling("."), List.of());
    Migrations read = read(new Layout(MigrationTool.UNKNOWN, List.of(file)), around, reader);
    return new Migrations(MigrationTool.UNKNOWN, false, read.scripts, read.leftOut, read.advice);
  }

  /** Takes no notice of {@code givenElsewhere}, which have their own turn. */
  public static Migrations ofFolder(
      Path path, Collection<Path> givenElsewhere, ScriptReader reader) {
    Folder folder = Folder.of(path, givenElsewhere);
    Migrations migrations = read(Layout.of(folder, reader), folder, reader);
    if (migrations.scripts.isEmpty()) {
      throw folder.unsure(
          MigrationTool.UNKNOWN, "The folder " + path + " holds no .sql migration.");
    }
    return migrations;
  }

  public Optional<History> history() {
    return History.of(tool, scripts);
  }

  private static Migrations read(Layout layout, Folder folder, ScriptReader reader) {
    List<Script> scripts = new ArrayList<>();
    List<Omission> leftOut = new ArrayList<>();
    Set<String> run = new HashSet<>();
    for (Path file : layout.order()) {
      MigrationFile migration = MigrationFile.read(file, layout.tool(), folder, reader);
      Script script = migration.script();
      scripts.add(script);
      run.add(script.name());
      script.included().forEach(part -> run.add(Script.nameOf(part)));
      if (migration.hasAWayBack()) {
        leftOut.add(new Omission(script.name() + ", after its down marker", Layout.UNDOES));
      }
    }
    for (Path file : folder.files()) {
      String name = Script.nameOf(file);
      if (!run.contains(name) && !folder.relative(file).startsWith(".git/")) {
        leftOut.add(new Omission(name, whyLeftOut(file, layout, folder)));
      }
    }
    return new Migrations(
        layout.tool(), true, scripts, leftOut, MigrateAdvice.of(layout.tool(), folder));
  }

  private static String whyLeftOut(Path file, Layout layout, Folder folder) {
    return Optional.ofNullable(layout.passedOver().get(file))
        .or(() -> Strays.reasonToLeaveOut(file, folder))
        .orElseThrow(
            () ->
                folder.unsure(
                    layout.tool(),
                    "The gate cannot tell whether, or when, your tool runs "
                        + Script.nameOf(file)
                        + "."));
  }
}
