package dev.readproof.layers.ast.syntax;

import dev.readproof.sql.Keywords;
import dev.readproof.sql.Token;
import dev.readproof.sql.Token.Kind;
import java.util.BitSet;
import java.util.Set;

/**
 * Finds the brackets that hold a statement or a join. PostgreSQL nests a statement nowhere else, so
 * each can be parsed flat and alone, which leaves JSqlParser nothing to backtrack over.
 */
final class QueryLevels {
  static final Set<String> LOCK_WORDS = Keywords.words("update no share key");
  private static final Set<String> QUERY_STARTS = Keywords.words("select with table");
  private static final Set<String> ONLY_IN_STATEMENT = Keywords.words("select into table");
  private static final Set<String> AFTER_QUERY =
      Keywords.words(") union intersect except order limit offset fetch");

  final NamePlaces names = new NamePlaces();
  private final Tokens tokens;
  private final BitSet statements = new BitSet();
  private final BitSet joins = new BitSet();

  QueryLevels(Tokens tokens) {
    this.tokens = tokens;
    // Backwards, because whether ((...) ...) is a query depends on the inner bracket.
    for (int i = tokens.size() - 1; i >= 0; i--) {
      if (tokens.get(i).is("(") && startsQuery(i + 1)) {
        statements.set(i);
      }
    }
  }

  private boolean startsQuery(int first) {
    if (isStatement(first)) {
      int next = tokens.after(first);
      // JSON_ARRAYAGG takes a value and its own ORDER BY, which options may follow.
      return !tokens.get(first - 2).is("json_arrayagg")
          && (AFTER_QUERY.contains(tokens.get(next).syntax()) || startsLockingClause(next));
    }
    return QUERY_STARTS.contains(tokens.get(first).syntax())
        || (tokens.get(first).is("values") && tokens.get(first + 1).is("("));
  }

  /** FOR READ ONLY is one too, though it locks nothing. SUBSTRING has another kind of FOR. */
  private boolean startsLockingClause(int index) {
    Token next = tokens.get(index + 1);
    return tokens.get(index).is("for")
        && (LOCK_WORDS.contains(next.syntax())
            || (next.is("read") && tokens.get(index + 2).is("only")));
  }

  void addStatement(int bracket) {
    statements.set(bracket);
  }

  void addJoin(int bracket) {
    joins.set(bracket);
  }

  boolean isStatement(int index) {
    return statements.get(index);
  }

  boolean isJoin(int index) {
    return joins.get(index);
  }

  /** What a bracket holds, less the options that JSON_ARRAY takes after its query. */
  Cursor inside(int bracket) {
    Cursor all = new Cursor(tokens, bracket + 1, tokens.after(bracket) - 1);
    if (!tokens.get(bracket - 1).is("json_array")) {
      return all;
    }
    while (!all.done() && !all.is("returning") && !atJsonFormat(all)) {
      all.step();
    }
    int end = all.at;
    while (!all.done()) {
      all.require(!all.is("into") && !all.is("for") && !all.is("from") && !all.is("table"));
      all.step();
    }
    return new Cursor(tokens, bracket + 1, end);
  }

  private boolean atJsonFormat(Cursor in) {
    String next = tokens.get(in.at + 2).syntax();
    return in.is("format")
        && in.second().is("json")
        && (next.equals(")") || next.equals("returning") || next.equals("encoding"));
  }

  /** Refuses what could only start a statement, where no statement was found. */
  void checkNotStray(int index) {
    Token token = tokens.get(index);
    int parent = tokens.parent(index);
    boolean stray =
        token.is("[")
            ? !mayPrecedeSubscript(tokens.get(index - 1)) && !tokens.get(parent).is("[")
            : ONLY_IN_STATEMENT.contains(token.syntax()) && parent != -1 && !isStatement(parent);
    if (stray && !isXmlName(index)) {
      throw tokens.unexpected(index);
    }
  }

  /** As in {@code XMLELEMENT(NAME table)}, where any keyword is a name. */
  private boolean isXmlName(int index) {
    Token form = tokens.get(index - 3);
    return tokens.get(index - 1).is("name") && (form.is("xmlelement") || form.is("xmlpi"));
  }

  /** Elsewhere, CockroachDB would run a statement in square brackets. */
  private static boolean mayPrecedeSubscript(Token token) {
    return Keywords.isName(token)
        || token.closes()
        || token.is("array")
        || token.kind() == Kind.PARAMETER;
  }
}
