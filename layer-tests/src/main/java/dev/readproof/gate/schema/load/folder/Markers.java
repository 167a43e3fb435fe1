package dev.readproof.gate.schema.load.folder;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The comments by which tools keep both directions in one file. They go by lines, not by SQL. */
enum Markers {
  DBMATE(MigrationTool.DBMATE, "^--\\s*migrate:up(\\h.*)?$", "^--\\s*migrate:down(\\h.*)?$"),
  GOOSE(
      MigrationTool.GOOSE, "^--\\h*\\+goose\\h*(?i:up)\\h*$", "^--\\h*\\+goose\\h*(?i:down)\\h*$"),
  SQL_MIGRATE(
      MigrationTool.SQL_MIGRATE,
      "^-- \\+migrate \\h*Up(\\h.*)?$",
      "^-- \\+migrate \\h*Down(\\h.*)?$"),
  PLAY(MigrationTool.NUMBERING, "^(#|--).*!Ups.*$", "^(#|--).*!Downs.*$"),
  /** People write these words as plain remarks too, so they do not name the tool. */
  NODE_PG_MIGRATE(
      MigrationTool.UNKNOWN,
      "(?i)^\\h*--[\\h-]*up\\h+migration.*$",
      "(?i)^\\h*--[\\h-]*down\\h+migration.*$"),
  TERN(MigrationTool.NUMBERING, null, "---- create above / drop below ----"),
  MYBATIS(MigrationTool.UNKNOWN, null, "^\\h*--\\h*//\\h*@UNDO.*$");

  private final MigrationTool tool;
  private final @Nullable Pattern up;
  private final Pattern down;

  Markers(MigrationTool tool, @Nullable String up, String down) {
    this.tool = tool;
    this.up = up == null ? null : Pattern.compile(up, Pattern.MULTILINE | Pattern.UNIX_LINES);
    this.down = Pattern.compile(down, Pattern.MULTILINE | Pattern.UNIX_LINES);
  }

  /** A down marker counts only where its own tool's up marker is, if the tool has one. */
  static Optional<Markers> in(String text) {
    return Stream.of(values())
        .filter(
            markers -> Objects.requireNonNullElse(markers.up, markers.down).matcher(text).find())
        .findFirst();
  }

  /** The one tool that the markers of all these files name. */
  static MigrationTool toolOf(List<String> texts, Folder folder) {
    List<Markers> found = texts.stream().flatMap(text -> in(text).stream()).toList();
    if (found.isEmpty()) {
      return MigrationTool.UNKNOWN;
    }
    Markers first = found.get(0);
    if (found.stream().anyMatch(markers -> markers != first)) {
      throw folder.unsure(MigrationTool.UNKNOWN, "The files have the markers of several tools.");
    }
    if (first.isBeyondDoubt() && found.size() < texts.size()) {
      throw folder.unsure(first.tool, "Only some of the files have their tool's up marker.");
    }
    return first.tool;
  }

  /** Whether the up marker is one that every file of its tool has, and that no one else writes. */
  boolean isBeyondDoubt() {
    return up != null && tool != MigrationTool.UNKNOWN;
  }

  boolean hasUp() {
    return up != null;
  }

  boolean opens(String line) {
    return up != null && up.matcher(line).find();
  }

  boolean closes(String line) {
    return down.matcher(line).find();
  }
}
