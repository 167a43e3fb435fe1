package dev.readproof.privileges;

import dev.readproof.catalog.CatalogSource;
import dev.readproof.catalog.Scope.Member;
import dev.readproof.json.Json;
import dev.readproof.text.Resources;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Hashes of what functions and relations hold now. A review holds for what was read. */
public final class Definitions {
  /** One row of the query's answer. */
  public record Definition(String name, String owner, String hash) {}

  private Definitions() {}

  /** For each of these objects, as findings spell them, that is a function or a relation. */
  static Map<String, Definition> of(Collection<String> objects, CatalogSource catalog) {
    Map<String, Definition> byName = new HashMap<>();
    if (!objects.isEmpty()) {
      read(catalog, objects, List.of())
          .forEach(each -> byName.put(PrintableNames.of(each.name()), each));
    }
    return byName;
  }

  /** One hash for all overloads of each function. */
  public static Map<Member, String> ofOverloads(List<Member> functions, CatalogSource catalog) {
    Map<Member, String> hashes = new HashMap<>();
    if (!functions.isEmpty()) {
      List<?> wanted =
          functions.stream()
              .map(
                  f ->
                      Json.object(
                          "key", functions.indexOf(f), "schema", f.schema(), "name", f.name()))
              .toList();
      read(catalog, List.of(), wanted)
          .forEach(each -> hashes.put(functions.get(Integer.parseInt(each.name())), each.hash()));
    }
    return hashes;
  }

  private static List<Definition> read(
      CatalogSource catalog, Collection<String> objects, List<?> overloads) {
    return Json.readList(
        Definition.class,
        catalog.read(
            Resources.read(Definitions.class, "definitions.sql"),
            List.of(Json.write(objects), Json.write(overloads))));
  }
}
