package dev.readproof.privileges;

import dev.readproof.sql.SqlText;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Respells quoted names that hold line breaks, terminal escapes or invisible characters as {@code
 * U&"..."}. SQL reads them as before, and none can end a comment or disguise a line under review.
 */
public final class PrintableNames {
  private static final Pattern QUOTED_NAME = Pattern.compile("(?:\"[^\"]*+\")++");
  private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]");

  private PrintableNames() {}

  /** Respells the names in {@code text}, whose double quotes must all belong to names. */
  public static String of(String text) {
    return QUOTED_NAME
        .matcher(text)
        .replaceAll(name -> Matcher.quoteReplacement(respelled(name.group())));
  }

  /** A name as a string literal, with the same characters spelled as escapes. */
  public static String literal(String name) {
    if (!UNPRINTABLE.matcher(name).find()) {
      return SqlText.literal(name);
    }
    return "E'" + escaped(name.replace("'", "''"), "U%08X") + "'";
  }

  private static String escaped(String text, String format) {
    return UNPRINTABLE
        .matcher(text.replace("\\", "\\\\"))
        .replaceAll(found -> "\\\\" + format.formatted(found.group().codePointAt(0)));
  }

  private static String respelled(String name) {
    return UNPRINTABLE.matcher(name).find() ? "U&" + escaped(name, "+%06X") : name;
  }
}
