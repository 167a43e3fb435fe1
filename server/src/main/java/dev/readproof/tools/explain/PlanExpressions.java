package dev.readproof.tools.explain;

import dev.readproof.sql.SqlText;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Takes apart conditions as EXPLAIN prints them: every operation in parentheses of its own. */
final class PlanExpressions {
  static final String NAME = "(?:[a-z_][a-z0-9_]*+|(?:\"[^\"]*+\")++)";
  static final String LITERAL = "(?:'[^']*+')++";

  private static final Pattern COLUMN =
      Pattern.compile(LITERAL + "|(" + NAME + ")(?:\\.(" + NAME + "|\\*)(?!\\())?");

  private PlanExpressions() {}

  /** The text with all that is inside parentheses, brackets or quotes replaced by {@code _}. */
  static String outline(String text) {
    char[] outline = text.toCharArray();
    int depth = 0;
    char quote = 0;
    for (int i = 0; i < outline.length; i++) {
      char c = outline[i];
      boolean inside = depth > 0 || quote != 0;
      if (quote != 0) {
        quote = c == quote ? 0 : quote;
      } else if (c == '\'' || c == '"') {
        quote = c;
      } else if (c == '(' || c == '[') {
        depth++;
      } else if (c == ')' || c == ']') {
        depth--;
      }
      if (inside && (depth > 0 || quote != 0)) {
        outline[i] = '_';
      }
    }
    return new String(outline);
  }

  static String unwrapped(String text) {
    return outline(text).matches("\\(_*\\)") ? text.substring(1, text.length() - 1) : text;
  }

  /** The operands of an {@code AND} or an {@code OR}, or else the condition itself. */
  static List<String> split(String condition, String word) {
    String text = unwrapped(condition);
    String outline = outline(text);
    String separator = " " + word + " ";
    List<String> operands = new ArrayList<>();
    int start = 0;
    for (int end; (end = outline.indexOf(separator, start)) >= 0; ) {
      operands.add(unwrapped(text.substring(start, end)));
      start = end + separator.length();
    }
    operands.add(unwrapped(text.substring(start)));
    return operands;
  }

  /** The columns of the scan {@code alias} that the text uses. */
  static List<String> columns(String text, String alias) {
    return COLUMN
        .matcher(text)
        .results()
        .filter(match -> match.group(2) != null && names(match.group(1), alias))
        .map(match -> match.group(2))
        .distinct()
        .toList();
  }

  /** The text as an index definition has it, without the alias before each column. */
  static String unqualified(String text, String alias) {
    return COLUMN
        .matcher(text)
        .replaceAll(
            match ->
                Matcher.quoteReplacement(
                    match.group(match.group(2) != null && names(match.group(1), alias) ? 2 : 0)));
  }

  private static boolean names(String printed, String alias) {
    return printed.equals(alias) || printed.equals(SqlText.identifier(alias));
  }
}
