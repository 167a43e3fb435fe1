package dev.readproof.tools.hints;

import dev.readproof.catalog.Catalog;
import dev.readproof.catalog.CatalogSource;
import dev.readproof.error.Layer;
import dev.readproof.error.Refusal;
import dev.readproof.sql.SqlText;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;

/** Hints on a table that was not found, or a name that was taken for a keyword. */
final class TableHints {
  private TableHints() {}

  static String undefined(Refusal refusal, QueryNames query, CatalogSource catalog) {
    List<String> path = query.pathAt(refusal.position());
    // The same SQLSTATE reports the x of x.column when FROM has no x. That message lacks the rest.
    if (path.isEmpty() || !refusal.getMessage().contains(String.join(".", path))) {
      return "";
    }
    String typed = path.stream().map(SqlText::identifier).collect(Collectors.joining("."));
    try {
      return ErrorHints.didYouMean(List.of(new Catalog(catalog).relation(typed).sqlName()));
    } catch (Refusal unknown) {
      return unknown.layer() == Layer.INPUT ? Objects.requireNonNullElse(unknown.hint(), "") : "";
    }
  }

  /** A syntax error at a word such as {@code order}, where a table or column has that name. */
  static String keyword(Refusal refusal, QueryNames query, CatalogSource catalog) {
    List<String> keywords = query.keywordsNear(refusal.position());
    if (keywords.isEmpty()) {
      return "";
    }
    List<NamedTable> tables = NamedTable.in(query, catalog);
    for (String keyword : keywords) {
      if (tables.stream().anyMatch(it -> it.source().name().equals(keyword) || it.has(keyword))) {
        return "As a name, " + SqlText.identifier(keyword) + " needs double quotes.";
      }
    }
    return "";
  }
}
