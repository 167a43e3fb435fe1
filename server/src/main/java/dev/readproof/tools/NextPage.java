package dev.readproof.tools;

import dev.readproof.sql.Lexer;
import dev.readproof.sql.Token;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Tells how to change a query, whose reply was cut, so that it gives the rows that follow. */
final class NextPage {
  private static final Set<String> QUERIES = Set.of("select", "with", "table", "values", "(");
  private static final Set<String> AFTER_A_COUNT =
      Set.of("limit", "offset", "fetch", "row", "rows", "for", ";");

  private final String sql;
  private final List<@Nullable String> params;

  /** The query's tokens, without what stands between its parentheses, once needed. */
  private List<Token> outermost = List.of();

  NextPage(String sql, List<@Nullable String> params) {
    this.sql = sql;
    this.params = params;
  }

  String after(int shown) {
    if (outermost.isEmpty()) {
      outermost = outermost(Lexer.readableTokens(sql));
    }
    if (outermost.isEmpty() || !QUERIES.contains(outermost.get(0).syntax())) {
      return "This statement takes no OFFSET.";
    }
    List<String> changes = new ArrayList<>();
    int limit = indexOf("limit");
    int fetch = indexOf("fetch");
    if (limit >= 0 && !is(limit + 1, "all") && !is(limit + 1, "null")) {
      changes.add(changed("LIMIT", limit + 1, -shown));
    } else if (fetch >= 0) {
      changes.add(changed("FETCH FIRST", fetch + 2, -shown));
    }
    int offset = indexOf("offset");
    changes.add(offset < 0 ? "OFFSET " + shown : changed("OFFSET", offset + 1, shown));
    String next = String.join(" and ", changes);
    return indexOf("order") >= 0
        ? "For the rest, filter or aggregate, or repeat the query with " + next + "."
        : "For the rest, filter or aggregate, or add ORDER BY, read this page again, then go on with "
            + next
            + ".";
  }

  /** The clause once the count at this token has changed by so much. */
  private String changed(String clause, int at, int change) {
    boolean alone =
        at + 1 == outermost.size()
            || (at + 1 < outermost.size()
                && AFTER_A_COUNT.contains(outermost.get(at + 1).syntax()));
    String written = alone ? sql.substring(outermost.get(at).start(), outermost.get(at).end()) : "";
    if (written.matches("\\d{1,18}")) {
      return clause + " " + (Long.parseLong(written) + change);
    }
    if (written.matches("\\$[1-9]\\d{0,4}")) {
      int index = Integer.parseInt(written.substring(1)) - 1;
      String value = index < params.size() ? String.valueOf(params.get(index)).strip() : "";
      if (value.matches("\\d{1,18}")) {
        return clause + " " + (Long.parseLong(value) + change) + " (in " + written + ")";
      }
    }
    return "its " + clause + (change > 0 ? " raised by " : " lowered by ") + Math.abs(change);
  }

  private int indexOf(String keyword) {
    for (int i = outermost.size() - 1; i >= 0; i--) {
      if (is(i, keyword)) {
        return i;
      }
    }
    return -1;
  }

  private boolean is(int at, String keyword) {
    return at < outermost.size() && outermost.get(at).is(keyword);
  }

  private static List<Token> outermost(List<Token> tokens) {
    List<Token> outer = new ArrayList<>();
    int depth = 0;
    int firstClose = -1;
    for (int i = 0; i < tokens.size(); i++) {
      Token token = tokens.get(i);
      depth -= token.closes() ? 1 : 0;
      if (depth == 0 && !token.is(";")) {
        outer.add(token);
        firstClose = firstClose < 0 && token.closes() ? i : firstClose;
      }
      depth += token.opens() ? 1 : 0;
    }
    // The clauses of a query in parentheses are still its own.
    boolean wrapped =
        firstClose > 0
            && tokens.get(0).is("(")
            && (outer.size() == 2 || AFTER_A_COUNT.contains(outer.get(2).syntax()));
    if (!wrapped) {
      return outer;
    }
    List<Token> inner = outermost(tokens.subList(1, firstClose));
    inner.addAll(outer.subList(2, outer.size()));
    return inner;
  }
}
