package dev.readproof.gate.witness;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Spells out the letters of access lists. In SQL that would slow down every look of the witness.
 */
final class GrantWords {
  private static final Pattern ITEM =
      Pattern.compile("(?<=[{,])([\\w$]*)=([arwdDxtXUCTcsAm*]+)/[\\w$]+");
  private static final String LETTERS = "arwdDxtXUCTcsAm*";
  private static final List<String> WORDS =
      List.of(
          "INSERT",
          "SELECT",
          "UPDATE",
          "DELETE",
          "TRUNCATE",
          "REFERENCES",
          "TRIGGER",
          "EXECUTE",
          "USAGE",
          "CREATE",
          "TEMPORARY",
          "CONNECT",
          "SET",
          "ALTER SYSTEM",
          "MAINTAIN",
          "(grantable)");

  private GrantWords() {}

  /** Turns each {@code reader=rw/owner} in a text into {@code reader: SELECT UPDATE}. */
  static String in(String text) {
    return ITEM.matcher(text)
        .replaceAll(
            item ->
                Matcher.quoteReplacement(
                    " "
                        + (item.group(1).isEmpty() ? "PUBLIC" : item.group(1))
                        + ": "
                        + item.group(2)
                            .chars()
                            .mapToObj(letter -> WORDS.get(LETTERS.indexOf(letter)))
                            .collect(Collectors.joining(" "))))
        .replace("{ ", "{");
  }
}
