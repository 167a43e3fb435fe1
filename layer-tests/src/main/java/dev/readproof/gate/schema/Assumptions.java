package dev.readproof.gate.schema;

import dev.readproof.gate.model.GateFinding;
import dev.readproof.gate.model.Location;
import dev.readproof.gate.model.Verdict;
import dev.readproof.gate.schema.load.Origins;
import dev.readproof.text.Resources;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** What the files left unsaid, so that a reviewer sees what the gate assumed in its place. */
final class Assumptions {
  private Assumptions() {}

  static List<GateFinding> of(
      LoadedDatabase database,
      String role,
      List<String> standIns,
      List<String> unrecognised,
      Origins origins)
      throws SQLException {
    List<GateFinding> findings = new ArrayList<>();
    if (!standIns.isEmpty()) {
      findings.add(
          new GateFinding(
              "assumed-role",
              "The files use a role that they do not define",
              Verdict.PASSED,
              "Created with no attributes or memberships: " + String.join(", ", standIns) + ".",
              origins.definition(standIns.get(0))));
    }
    for (String group :
        database.values(Resources.read(Assumptions.class, "blank-groups.sql"), role)) {
      if (standIns.contains(group)) {
        findings.add(
            new GateFinding(
                "undefined-group",
                "The role is a member of one that the files say nothing about",
                Verdict.INCONCLUSIVE,
                "%s is a member of %s, which the files neither define nor grant anything. Define it in the grants file."
                    .formatted(role, group),
                origins.definition(group)));
      }
    }
    for (String file : unrecognised) {
      findings.add(
          new GateFinding(
              "file-not-loaded",
              "A file in a Flyway folder was not loaded",
              Verdict.PASSED,
              file + " is not named as a Flyway migration, so it was not loaded.",
              new Location(file, 1)));
    }
    return findings;
  }
}
