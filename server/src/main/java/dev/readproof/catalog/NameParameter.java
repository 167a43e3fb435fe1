package dev.readproof.catalog;

import dev.readproof.json.Json;
import java.util.List;

/**
 * Writes a typed name for the catalog's queries. One that was shown with a bad byte replaced no
 * longer spells its object, so it is matched here and sent as the oids that it stands for.
 */
public final class NameParameter {
  /** A row of {@code non-ascii-names.sql}. */
  public record Named(long oid, String schema, String name) {}

  private NameParameter() {}

  static String ofRelation(TypedName typed, CatalogSource source) {
    return of(typed, "relation", source);
  }

  static String ofRoutine(TypedName typed, CatalogSource source) {
    return of(typed, "routine", source);
  }

  private static String of(TypedName typed, String kind, CatalogSource source) {
    if (!typed.whole().contains(BadByteReplacement.MARK)) {
      return typed.parameter();
    }
    String query = new CatalogQuery("non-ascii-names", CatalogQuery.NOTHING).text();
    List<Long> oids =
        Json.readList(Named.class, source.read(query, List.of(kind))).stream()
            .filter(each -> each.name().equals(typed.name()))
            .filter(each -> typed.schema() == null || each.schema().equals(typed.schema()))
            .map(Named::oid)
            .toList();
    // Nothing has the empty name, so only the oids can match.
    return Json.write(Json.object("name", "", "whole", "", "oids", oids));
  }
}
