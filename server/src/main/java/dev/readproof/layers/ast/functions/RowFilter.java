package dev.readproof.layers.ast.functions;

import dev.readproof.layers.ast.facts.SecretRow;
import dev.readproof.layers.ast.functions.ColumnMentions.Item;
import dev.readproof.layers.ast.syntax.Tokens;
import dev.readproof.sql.Keywords;
import dev.readproof.sql.Token;
import java.util.List;
import java.util.Set;

/**
 * Decides whether a WHERE clause drops some rows before anything can see their values. The planner
 * orders conditions as it likes, and an error quotes a value, so no condition may test one: neither
 * in that clause, nor in an outer query that the planner could merge with it.
 */
record RowFilter(SqlCode code, ColumnMentions mentions) {
  private static final Set<String> AFTER_WHERE =
      Keywords.words("; group having window order limit offset fetch into union intersect except");
  private static final Set<String> AFTER_SELECT = Keywords.words("; union intersect except");

  boolean leavesOut(List<SecretRow> rows) {
    return mentions.items.stream().allMatch(item -> leavesOut(item, rows));
  }

  private boolean leavesOut(Item item, List<SecretRow> rows) {
    Tokens tokens = code.tokens();
    int where = item.alias() + 1;
    if (!tokens.get(Uses.startOfName(tokens, item.name()) - 1).is("from")
        || !tokens.get(where).is("where")
        || !isPlannedApart(tokens.parent(where))) {
      return false;
    }
    int end = next(where, AFTER_WHERE);
    // PostgreSQL moves a HAVING without aggregates into WHERE.
    boolean hasHaving = next(end, Set.of("having")) < next(end, AFTER_SELECT);
    RowCondition condition = new RowCondition(code, tokens.get(item.alias()).text());
    return !hasHaving
        && mentions.places.get(where, end).isEmpty()
        && rows.stream().allMatch(row -> condition.isFalse(where + 1, end, row));
  }

  /** True of a whole statement and of a subquery that gives one value. */
  private boolean isPlannedApart(int bracket) {
    if (bracket == -1) {
      // A function in SQL may be inlined.
      return code.kind() != SqlCode.Kind.SQL_BODY;
    }
    Tokens tokens = code.tokens();
    Token before = tokens.get(bracket - 1);
    if (before.kind() == Token.Kind.OPERATOR || before.is("select")) {
      return true;
    }
    // After a comma it gives one value in the select list, but a table in FROM.
    boolean inSelectList = false;
    for (int i = tokens.parent(bracket) + 1; i < bracket; i = tokens.after(i)) {
      inSelectList = tokens.get(i).is("select") || (inSelectList && !tokens.get(i).is("from"));
    }
    return inSelectList && before.is(",");
  }

  /** The first of these words from a token on, or else the end of its bracket. */
  private int next(int start, Set<String> words) {
    Tokens tokens = code.tokens();
    int i = start;
    while (i < tokens.size()
        && !tokens.get(i).closes()
        && !words.contains(tokens.get(i).syntax())) {
      i = tokens.after(i);
    }
    return i;
  }
}
