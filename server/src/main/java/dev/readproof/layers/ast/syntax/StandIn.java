package dev.readproof.layers.ast.syntax;

import java.util.ArrayList;
import java.util.List;

/**
 * A text for JSqlParser, which holds none of the caller's characters but keywords and symbols. Each
 * phrase remembers the token that it stands for.
 */
final class StandIn {
  private record Phrase(int offset, int token) {}

  private final StringBuilder text = new StringBuilder();
  private final List<Phrase> phrases = new ArrayList<>();

  /** A name is {@code x} and its token's index, so a tree leads back to the caller's names. */
  static String name(int token) {
    return "x" + token;
  }

  static boolean isName(String word) {
    return word.startsWith("x");
  }

  static int tokenOfName(String name) {
    return name.equals("x") ? NamePlaces.NONE : Integer.parseInt(name.substring(1));
  }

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
