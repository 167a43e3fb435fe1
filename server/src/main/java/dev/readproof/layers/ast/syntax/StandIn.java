package dev.readproof.layers.ast.syntax;

import java.util.ArrayList;
import java.util.List;

/**
 * The text that JSqlParser is given for one query: its clauses in their order, with {@code x} for
 * each name and list of expressions. Each phrase remembers the token that it stands for.
 */
final class StandIn {
  private record Phrase(int offset, int token) {}

  private final StringBuilder text = new StringBuilder();
  private final List<Phrase> phrases = new ArrayList<>();

  void add(String phrase, int token) {
    phrases.add(new Phrase(text.length(), token));
    text.append(phrase).append(' ');
  }

  String text() {
    return text.toString();
  }

  /** The index of the token that the text at an offset stands for. */
  int tokenAt(int offset) {
    int i = phrases.size() - 1;
    while (phrases.get(i).offset() > offset) {
      i--;
    }
    return phrases.get(i).token();
  }
}
