package dev.readproof.gate.schema.load.folder;

import dev.readproof.gate.schema.load.script.Script;
import dev.readproof.gate.schema.load.script.ScriptFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Drizzle runs the files that its journal lists, in the journal's order. */
final class DrizzleLayout {
  private DrizzleLayout() {}

  static Optional<Layout> of(Folder folder) {
    return folder.matching("meta/_journal\\.json").stream()
        .findAny()
        .map(
            journal ->
                new Layout(MigrationTool.DRIZZLE, listedIn(journal, folder))
                    .passingOver(
                        folder.matching("meta/[^/]+\\.json|(schema|relations)\\.ts"),
                        Strays.NO_SQL));
  }

  private static List<Path> listedIn(Path journal, Folder folder) {
    List<Path> order = new ArrayList<>();
    try {
      for (JsonNode entry :
          JsonMapper.shared().readTree(ScriptFile.read(journal)).path("entries")) {
        String name = entry.path("tag").asString("") + ".sql";
        List<Path> file = folder.matching(Pattern.quote(name));
        if (file.isEmpty()) {
          throw folder.unsure(
              MigrationTool.DRIZZLE,
              "%s lists %s, which is not among the migrations."
                  .formatted(Script.nameOf(journal), name));
        }
        order.addAll(file);
      }
    } catch (JacksonException e) {
      throw folder.unsure(MigrationTool.DRIZZLE, Script.nameOf(journal) + " is not JSON.");
    }
    return order;
  }
}
