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
 * @param hashes by the function's name, as a finding spells it
 */
record Definitions(Map<String, String> hashes) {
  static Definitions namedBy(List<Waiver> waivers, CatalogSource catalog) {
    List<String> names =
        waivers.stream()
            .filter(waiver -> waiver.rule().concernsCode())
            .map(Waiver::object)
            .toList();
    Map<String, String> hashes = new HashMap<>();
    if (!names.isEmpty()
        && Json.read(
                catalog.read(
                    Resources.read(Definitions.class, "definitions.sql"),
                    List.of(Json.write(names))))
            instanceof Map<?, ?> found) {
      found.forEach(
          (name, hash) -> hashes.put(PrintableNames.of(name.toString()), "sha256:" + hash));
    }
    return new Definitions(hashes);
  }

  /** The finding, waived, or with the reason why its waiver does not hold. */
  Finding apply(Waiver waiver, Finding finding) {
    String hash = hashes.get(finding.object());
    if (!finding.rule().concernsCode() || (hash != null && hash.equals(waiver.definition()))) {
      return finding.waivedBy(waiver);
    }
    if (hash == null) {
      return finding.withRemark("Its waiver does not hold, because its code could not be read.");
    }
    String why =
        waiver.definition() == null
            ? "Its waiver does not say which definition was reviewed."
            : "Its waiver was for another definition.";
    return finding.withRemark(
        "%s Review the function and what it calls, then put this line in the waiver: \"definition\": \"%s\""
            .formatted(why, hash));
  }
}
