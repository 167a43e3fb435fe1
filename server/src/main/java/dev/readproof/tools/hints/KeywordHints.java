package dev.readproof.tools.hints;

import dev.readproof.catalog.CatalogSource;
import dev.readproof.error.Refusal;
import dev.readproof.sql.SqlText;
import dev.readproof.sql.Token;
import java.util.Optional;
import java.util.function.Function;

/**
 * A syntax error at a word such as {@code order}, where a table or column has that name. Such a
 * query has no outline until the word is quoted, so that is tried.
 */
final class KeywordHints {
  private static final int MAX_QUOTED_WORDS = 4;
  private static final int MAX_SQL_LENGTH = 20_000;

  private KeywordHints() {}

  static String quotes(
      Refusal refusal, String sql, Function<String, QueryOutline> outlines, CatalogSource catalog) {
    if (sql.length() > MAX_SQL_LENGTH) {
      return "";
    }
    for (Token keyword : new ErrorPlace(sql, refusal).keywords()) {
      String word = keyword.text();
      if (withQuoted(keyword, sql, outlines, MAX_QUOTED_WORDS).stream()
          .flatMap(outline -> NamedTable.in(outline, catalog).stream())
          .anyMatch(table -> table.source().name().equals(word) || table.has(word))) {
        return "As a name, " + SqlText.identifier(word) + " needs double quotes.";
      }
    }
    return "";
  }

  /** The outline once this keyword is quoted, and those at the next few errors too. */
  private static Optional<QueryOutline> withQuoted(
      Token keyword, String sql, Function<String, QueryOutline> outlines, int words) {
    String quoted =
        sql.substring(0, keyword.start())
            + SqlText.identifier(keyword.text())
            + sql.substring(keyword.end());
    try {
      return Optional.of(outlines.apply(quoted));
    } catch (Refusal next) {
      return new ErrorPlace(quoted, next)
          .keywords().stream()
              .filter(later -> words > 1 && later.start() > keyword.start())
              .flatMap(later -> withQuoted(later, quoted, outlines, words - 1).stream())
              .findFirst();
    }
  }
}
