package dev.readproof.tools.schema;

import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** The words in a name, whether it is snake_case, camelCase or prose. */
final class NameWords {
  private static final Pattern GAP =
      Pattern.compile("[^\\p{L}\\p{M}\\p{N}]+|(?<=\\p{Ll})(?=\\p{Lu})");

  private static final Pattern TAKES_ES = Pattern.compile("(ss|us|x|ch|sh)es$");

  private NameWords() {}

  /** In lower case. */
  static List<String> of(String name) {
    return GAP.splitAsStream(name)
        .filter(word -> !word.isEmpty())
        .map(word -> word.toLowerCase(Locale.ROOT))
        .toList();
  }

  /** An English word without its plural ending, by the regular rules. */
  static String singular(String word) {
    if (word.length() < 4 || !word.endsWith("s") || word.endsWith("ss") || word.endsWith("us")) {
      return word;
    }
    if (word.endsWith("ies")) {
      return word.substring(0, word.length() - 3) + "y";
    }
    return word.substring(0, word.length() - (TAKES_ES.matcher(word).find() ? 2 : 1));
  }
}
