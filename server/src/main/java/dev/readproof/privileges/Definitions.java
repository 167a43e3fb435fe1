package dev.readproof.privileges;

import dev.readproof.catalog.CatalogSource;
import dev.readproof.json.Json;
import dev.readproof.text.Resources;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The code that waived functions hold now. A waiver is for the code that someone read.
 *
 * @param byFunction by the function's name, as a finding spells it
 */
record Definitions(Map<String, Definition> byFunction) {
  /** One row of the query's answer. */
  public record Definition(String function, String owner, String hash) {}

  static Definitions namedBy(List<Waiver> waivers, CatalogSource catalog) {
    List<String> names =
        waivers.stream()
            .filter(waiver -> waiver.rule().concernsCode())
            .map(Waiver::object)
            .toList();
    Map<String, Definition> byFunction = new HashMap<>();
    if (!names.isEmpty()) {
      String answer =
          catalog.read(
              Resources.read(Definitions.class, "definitions.sql"), List.of(Json.write(names)));
      for (Definition definition : Json.read(Definition[].class, answer)) {
        byFunction.put(PrintableNames.of(definition.function), definition);
      }
    }
    return new Definitions(byFunction);
  }

  /** The finding, waived, or with the reason why its waiver does not hold. */
  Finding apply(Waiver waiver, Finding finding) {
    if (!finding.rule().concernsCode()) {
      return finding.waivedBy(waiver);
    }
    Definition now = byFunction.get(finding.object());
    if (now == null) {
      return finding.withRemark("Its waiver does not hold, because its code could not be read.");
    }
    String owner = PrintableNames.of(now.owner);
    String why;
    if (waiver.definition() == null) {
      why = "Its waiver does not say which definition was reviewed.";
    } else if (!now.hash.equals(waiver.definition())) {
      why = "Its waiver was for another definition.";
    } else if (waiver.owner() != null && !owner.equals(waiver.owner())) {
      why = "Its waiver was for another owner.";
    } else {
      return finding.waivedBy(waiver);
    }
    return finding.withRemark(
        "%s Review the function and what it calls, then put this line in the waiver: \"definition\": %s, \"owner\": %s"
            .formatted(why, Json.write(now.hash), Json.write(owner)));
  }
}
