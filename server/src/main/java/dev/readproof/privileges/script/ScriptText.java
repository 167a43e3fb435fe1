package dev.readproof.privileges.script;

import dev.readproof.catalog.BadByteReplacement;
import dev.readproof.privileges.PrintableNames;

/** A script under construction, in which no name can end a comment or a block. */
final class ScriptText {
  private final StringBuilder text = new StringBuilder();

  /** Adds a line that holds no string literal with a name in it. */
  void line(String line) {
    text.append(PrintableNames.of(spellable(line))).append('\n');
  }

  /**
   * Adds a line that the script is safe without: as a comment, if a name in it cannot be spelled.
   */
  void optionalLine(String line) {
    if (line.contains(BadByteReplacement.MARK)) {
      comment("Left out, because a name holds a byte that is no character: " + line);
    } else {
      line(line);
    }
  }

  /** Refuses a name with a bad byte replaced, which would miss the object that it stands for. */
  static String spellable(String sql) {
    if (sql.contains(BadByteReplacement.MARK)) {
      throw new IllegalArgumentException(
          "A denied column cannot be withheld while a name in this holds a byte that is no"
              + " character. Rename that object: "
              + PrintableNames.of(sql));
    }
    return sql;
  }

  void comment(String comment) {
    // PostgreSQL converts comments too, and few encodings have the mark.
    PrintableNames.of(comment.replace(BadByteReplacement.MARK, "?"))
        .lines()
        .forEach(line -> text.append(("-- " + line).stripTrailing()).append('\n'));
  }

  /** Starts a paragraph with a comment. */
  void heading(String comment) {
    text.append('\n');
    comment(comment);
  }

  /** Adds a PL/pgSQL block, from its DECLARE or BEGIN to its END. */
  void block(String statements) {
    String tag = "$$";
    for (int i = 1; statements.contains(tag); i++) {
      tag = "$block" + i + "$";
    }
    text.append("DO ").append(tag).append('\n').append(spellable(statements));
    text.append(tag).append(";\n");
  }

  @Override
  public String toString() {
    return text.toString();
  }
}
