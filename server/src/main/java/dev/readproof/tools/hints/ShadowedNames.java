package dev.readproof.tools.hints;

import dev.readproof.catalog.CatalogSource;
import dev.readproof.error.Refusal;
import dev.readproof.json.Json;
import dev.readproof.sql.Lexer;
import dev.readproof.sql.SqlText;
import dev.readproof.sql.Token;
import dev.readproof.text.Resources;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;

/**
 * Notes a word that PostgreSQL takes for a value, where a table or column has that name. {@code
 * SELECT count(*) FROM User} is no error: it counts the one row that holds the login's name.
 */
public final class ShadowedNames {
  private static final Set<String> VALUE_WORDS =
      Set.of(
          "user",
          "current_user",
          "session_user",
          "current_role",
          "current_catalog",
          "current_schema",
          "current_date",
          "current_time",
          "current_timestamp",
          "localtime",
          "localtimestamp");

  /** The others are so often meant as values that a look at the columns would be wasted. */
  private static final Set<String> LIKELY_COLUMNS = Set.of("user", "current_role");

  /** These have a FROM of their own, which no table follows. */
  private static final Set<String> FUNCTIONS = Set.of("extract", "substring", "trim", "overlay");

  private ShadowedNames() {}

  /** For a query that has run. Never throws. */
  public static List<String> notes(
      String sql, Function<String, QueryOutline> outlines, CatalogSource catalog) {
    String lower = sql.toLowerCase(Locale.ROOT);
    if (!lower.contains("user") && !lower.contains("current_") && !lower.contains("localtime")) {
      return List.of();
    }
    List<Token> tokens = Lexer.readableTokens(sql);
    Set<String> asTables = new TreeSet<>();
    Set<String> elsewhere = new TreeSet<>();
    for (int at = 1; at < tokens.size(); at++) {
      String word = tokens.get(at).syntax();
      if (VALUE_WORDS.contains(word) && followsFrom(tokens, at)) {
        asTables.add(word);
      } else if (LIKELY_COLUMNS.contains(word)) {
        elsewhere.add(word);
      }
    }
    List<String> notes = new ArrayList<>();
    try {
      for (String word : elsewhere) {
        // After a comma it may be one more table of the FROM list.
        if (!addColumns(word, NamedTable.in(outlines.apply(sql), catalog), notes)) {
          asTables.add(word);
        }
      }
      if (!asTables.isEmpty()) {
        String found =
            catalog.read(
                Resources.read(ShadowedNames.class, "tables-named.sql"),
                List.of(SqlText.array(asTables)));
        Json.readList(String.class, found).forEach(table -> notes.add(note("table", table)));
      }
    } catch (Refusal noNote) {
      // The rows are still PostgreSQL's answer.
    }
    return notes;
  }

  private static boolean followsFrom(List<Token> tokens, int at) {
    Token before = tokens.get(at - 1);
    boolean inFunction = at >= 4 && FUNCTIONS.contains(tokens.get(at - 4).syntax());
    return before.is("join") || (before.is("from") && !inFunction);
  }

  private static boolean addColumns(String word, List<NamedTable> tables, List<String> notes) {
    return notes.addAll(
        tables.stream()
            .flatMap(table -> table.columns().stream())
            .filter(column -> column.readable() && column.name().equalsIgnoreCase(word))
            .map(column -> note("column", column.written()))
            .distinct()
            .toList());
  }

  private static String note(String kind, String written) {
    return "A word of this query is a built-in value, not the %s of that name. To read the %1$s, write %s, with the double quotes."
        .formatted(kind, written);
  }
}
