package dev.readproof.tools.hints;

import dev.readproof.error.Refusal;
import dev.readproof.sql.Keywords;
import dev.readproof.sql.Lexer;
import dev.readproof.sql.Token;
import java.util.ArrayList;
import java.util.List;

/** The tokens at an error's position. */
final class ErrorPlace {
  private final String sql;
  private final List<Token> tokens;
  private final int index;

  ErrorPlace(String sql, Refusal error) {
    this.sql = sql;
    this.tokens = Lexer.tokens(sql);
    int position = error.position();
    boolean inText = position > 0 && position <= sql.codePointCount(0, sql.length());
    int offset = inText ? sql.offsetByCodePoints(0, position - 1) : sql.length();
    this.index = (int) tokens.stream().takeWhile(token -> token.start() < offset).count();
  }

  /** The parts of the dotted name that starts here; empty if none does. */
  List<String> path() {
    List<String> parts = new ArrayList<>();
    for (int i = index; i < tokens.size(); i += 2) {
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

  boolean isQuoted() {
    return index < tokens.size() && sql.charAt(tokens.get(index).start()) == '"';
  }

  /** The reserved words here and just before. */
  List<Token> keywords() {
    return tokens.subList(Math.max(0, index - 1), Math.min(tokens.size(), index + 1)).stream()
        .filter(token -> token.isWordOrName() && !Keywords.isName(token))
        .toList();
  }
}
