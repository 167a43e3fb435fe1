package dev.readproof.layers.ast.syntax;

import dev.readproof.error.Refusal;
import dev.readproof.sql.Keywords;
import dev.readproof.sql.Token;
import java.util.Set;

/** Steps through one level of a statement. A bracket and all that it holds is one step. */
final class Cursor {
  final Tokens tokens;
  private final int end;
  int at;

  Cursor(Tokens tokens, int start, int end) {
    this.tokens = tokens;
    this.at = start;
    this.end = end;
  }

  boolean done() {
    return at == end;
  }

  Token peek() {
    return tokens.get(done() ? -1 : at);
  }

  Token second() {
    return tokens.get(done() || tokens.after(at) == end ? -1 : tokens.after(at));
  }

  boolean is(String syntax) {
    return peek().is(syntax);
  }

  /** Takes one step, and returns the index of the token that it passed. */
  int step() {
    require(!done());
    int passed = at;
    at = tokens.after(at);
    return passed;
  }

  boolean stepIf(boolean condition) {
    if (condition) {
      step();
    }
    return condition;
  }

  boolean take(String syntax) {
    return stepIf(is(syntax));
  }

  /** Takes both or neither. */
  boolean take(String first, String second) {
    return is(first) && second().is(second) && take(first) && take(second);
  }

  boolean takeAny(Set<String> choices) {
    return stepIf(choices.contains(peek().syntax()));
  }

  int expect(String syntax) {
    require(is(syntax));
    return step();
  }

  int name() {
    require(Keywords.isName(peek()));
    return step();
  }

  /** Passes a name with its qualifiers, and returns the index of its last part. */
  int qualifiedName() {
    require(Keywords.isFunctionName(peek()));
    int last = step();
    while (is(".") && second().isWordOrName()) {
      step();
      last = step();
    }
    return last;
  }

  void require(boolean condition) {
    if (!condition) {
      throw unexpected();
    }
  }

  Refusal unexpected() {
    return tokens.unexpected(at);
  }
}
