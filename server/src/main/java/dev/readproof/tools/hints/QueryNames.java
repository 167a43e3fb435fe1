package dev.readproof.tools.hints;

import dev.readproof.sql.Keywords;
import dev.readproof.sql.Lexer;
import dev.readproof.sql.Token;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The names in a query, from its tokens alone, since a query that failed may not parse. */
final class QueryNames {
  /** A table after FROM or JOIN. One without an alias goes by its own name. */
  record Source(@Nullable String schema, String name, String alias, String writtenAlias) {}

  private static final int MAX_SOURCES = 100;
  private static final Set<String> BEFORE_SOURCE =
      Set.of("from", "join", "only", "table", ",", "(");
  private static final Set<String> OTHER_CLAUSES =
      Keywords.words("select where group having window order limit values with");

  private final String sql;
  private final List<Token> tokens;
  private final List<Source> sources = new ArrayList<>();

  QueryNames(String sql) {
    this.sql = sql;
    this.tokens = Lexer.tokens(sql);
    BitSet inFromAtDepth = new BitSet();
    int depth = 0;
    for (int i = 0; i + 1 < tokens.size() && sources.size() < MAX_SOURCES; i++) {
      Token token = tokens.get(i);
      if (token.opens()) {
        boolean groupsJoins =
            inFromAtDepth.get(depth) && BEFORE_SOURCE.contains(tokens.get(i - 1).syntax());
        inFromAtDepth.set(++depth, groupsJoins);
      } else if (token.closes()) {
        depth = Math.max(0, depth - 1);
      } else if (token.is("from") || token.is("table")) {
        inFromAtDepth.set(depth, i == 0 || !tokens.get(i - 1).is("distinct"));
      } else if (OTHER_CLAUSES.contains(token.syntax())) {
        inFromAtDepth.clear(depth);
      }
      if (inFromAtDepth.get(depth) && BEFORE_SOURCE.contains(token.syntax())) {
        addSource(i + 1);
      }
    }
  }

  List<Source> sources() {
    return sources;
  }

  /** The parts of the dotted name that starts at an error's position; empty if none does. */
  List<String> pathAt(int position) {
    return path(indexAt(position));
  }

  boolean isQuotedAt(int position) {
    int index = indexAt(position);
    return index < tokens.size() && sql.charAt(tokens.get(index).start()) == '"';
  }

  /** Whether a select list has {@code AS name}, as opposed to a cast or a table's alias. */
  boolean hasOutputNamed(String name) {
    for (int i = 1; i + 1 < tokens.size(); i++) {
      if (tokens.get(i - 1).is("as")
          && tokens.get(i).isWordOrName()
          && tokens.get(i).text().equals(name)
          && (tokens.get(i + 1).is(",") || tokens.get(i + 1).is("from"))) {
        return sources.stream().noneMatch(source -> source.alias().equals(name));
      }
    }
    return false;
  }

  /** The reserved words at and just before an error's position. */
  List<String> keywordsNear(int position) {
    int index = indexAt(position);
    return tokens.subList(Math.max(0, index - 1), Math.min(tokens.size(), index + 1)).stream()
        .filter(token -> token.isWordOrName() && !Keywords.isName(token))
        .map(Token::text)
        .toList();
  }

  private int indexAt(int position) {
    boolean inText = position > 0 && position <= sql.codePointCount(0, sql.length());
    int offset = inText ? sql.offsetByCodePoints(0, position - 1) : sql.length();
    int index = 0;
    while (index < tokens.size() && tokens.get(index).start() < offset) {
      index++;
    }
    return index;
  }

  private List<String> path(int start) {
    List<String> parts = new ArrayList<>();
    for (int i = start; i < tokens.size(); i += 2) {
      Token token = tokens.get(i);
      if (token.isWordOrName() || token.is("*")) {
        parts.add(token.text());
      }
      if (!token.isWordOrName() || i + 1 == tokens.size() || !tokens.get(i + 1).is(".")) {
        break;
      }
    }
    return parts;
  }

  private void addSource(int start) {
    List<String> path = path(start);
    if (path.isEmpty()) {
      return;
    }
    int last = start + 2 * (path.size() - 1);
    int next = last + 1 < tokens.size() && tokens.get(last + 1).is("as") ? last + 2 : last + 1;
    Token alias =
        tokens.get(next < tokens.size() && Keywords.isName(tokens.get(next)) ? next : last);
    sources.add(
        new Source(
            path.size() > 1 ? path.get(path.size() - 2) : null,
            path.get(path.size() - 1),
            alias.text(),
            sql.substring(alias.start(), alias.end())));
  }
}
