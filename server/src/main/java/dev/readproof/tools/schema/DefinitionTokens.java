package dev.readproof.tools.schema;

import dev.readproof.sql.Lexer;
import dev.readproof.sql.Token;
import java.util.ArrayList;
import java.util.List;

/**
 * The tokens of a definition that PostgreSQL printed, each as it is spelled there. A dotted name is
 * one, and so is a cast with its type, so that no part of either is taken for a column.
 */
final class DefinitionTokens {
  private DefinitionTokens() {}

  static List<String> of(String definition) {
    List<Token> tokens = Lexer.tokens(definition);
    List<String> spelled = new ArrayList<>();
    for (int first = 0; first < tokens.size(); ) {
      int end = first + 1;
      while (end < tokens.size() && goesOn(tokens, first, end)) {
        end++;
      }
      spelled.add(definition.substring(tokens.get(first).start(), tokens.get(end - 1).end()));
      first = end;
    }
    return spelled;
  }

  /** Whether the token at {@code next} belongs with those from {@code first} on. */
  private static boolean goesOn(List<Token> tokens, int first, int next) {
    Token before = tokens.get(next - 1);
    Token token = tokens.get(next);
    if (before.is("::") || before.is(".") || (before.isWordOrName() && token.is("."))) {
      return true;
    }
    boolean opensArrayType =
        token.is("[") && next + 1 < tokens.size() && tokens.get(next + 1).is("]");
    return tokens.get(first).is("::")
        && (opensArrayType || before.is("[") || (before.is("character") && token.is("varying")));
  }
}
