package dev.readproof.privileges.script;

import dev.readproof.privileges.PrintableNames;

/** A script under construction, in which no name can end a comment or a block. */
final class ScriptText {
  private final StringBuilder text = new StringBuilder();

  /** Adds a line that holds no string literal with a name in it. */
  void line(String line) {
    text.append(PrintableNames.of(line)).append('\n');
  }

  void comment(String comment) {
    PrintableNames.of(comment)
        .lines()
        .forEach(line -> text.append(("-- " + line).stripTrailing()).append('\n'));
  }

  /** Starts a paragraph with a comment. */
  void heading(String comment) {
    text.append('\n');
    comment(comment);
  }

  /** Adds a block of PL/pgSQL statements. */
  void block(String statements) {
    String tag = "$$";
    for (int i = 1; statements.contains(tag); i++) {
      tag = "$block" + i + "$";
    }
    text.append("DO ").append(tag).append("\nBEGIN\n");
    text.append(statements).append("END\n").append(tag).append(";\n");
  }

  @Override
  public String toString() {
    return text.toString();
  }
}
