package dev.readproof.gate.schema;

import dev.readproof.gate.model.GateFinding;
import dev.readproof.gate.model.Verdict;
import dev.readproof.gate.schema.load.HostingPlatform;
import dev.readproof.gate.schema.load.Origins;
import dev.readproof.gate.schema.load.SchemaFiles;
import dev.readproof.text.Resources;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the files left unsaid, so that a reviewer sees what the gate assumed in its place. */
final class Assumptions {
  private Assumptions() {}

  static List<GateFinding> of(
      LoadedDatabase database,
      String role,
      SchemaFiles.Loaded loaded,
      @Nullable HostingPlatform platform,
      Origins origins)
      throws SQLException {
    List<GateFinding> findings = new ArrayList<>();
    List<String> standIns = loaded.standIns();
    if (!standIns.isEmpty()) {
      findings.add(
          new GateFinding(
              "assumed-role",
              "The files use a role that they do not define",
              Verdict.PASSED,
              "Created with no attributes or memberships: " + String.join(", ", standIns) + ".",
              origins.definition(standIns.get(0))));
    }
    for (String group : database.values(Resources.read(Assumptions.class, "groups.sql"), role)) {
      if (standIns.contains(group)) {
        findings.add(
            new GateFinding(
                "undefined-group",
                "The role is a member of one that the files do not define",
                Verdict.INCONCLUSIVE,
                "%s is a member of %s, whose own attributes and memberships are not known. Create it in the --grants or a --before file."
                    .formatted(role, group),
                origins.definition(group)));
      }
    }
    if (platform != null) {
      findings.add(platformNote(loaded.extensions()));
    }
    return findings;
  }

  private static GateFinding platformNote(List<String> extensions) {
    String standIns =
        extensions.isEmpty()
            ? ""
            : " Stand-ins took the place of these extensions, so their own functions were not judged: "
                + String.join(", ", extensions)
                + ".";
    return new GateFinding(
        "assumed-platform",
        "The database started as a new one on its platform does",
        Verdict.PASSED,
        "It started from Supabase's roles, schemas and default privileges." + standIns,
        null);
  }
}
