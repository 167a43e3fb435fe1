package dev.readproof.extensions;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One extension's review, in the format that docs/extensions.md describes. */
final class Review {
  private static final Pattern WORD = Pattern.compile("\\S+");
  private static final Pattern COMMENT = Pattern.compile("#.*");
  private static final Pattern SECTION = Pattern.compile("\\[([a-z-]+)]");

  /** A C symbol, {@code name()} for every overload, or {@code name(3)} by count of arguments. */
  private static final Pattern ENTRY = Pattern.compile("\\w+|[a-z0-9_]+\\((0|[1-9]\\d?)?\\)");

  private final Map<String, Conduct> bySymbol = new HashMap<>();
  private final Map<String, Conduct> byName = new HashMap<>();

  /** Throws {@link IllegalArgumentException} if the text is not well formed. */
  Review(String text) {
    Conduct conduct = null;
    for (Matcher words = WORD.matcher(COMMENT.matcher(text).replaceAll("")); words.find(); ) {
      String word = words.group();
      Matcher section = SECTION.matcher(word);
      if (section.matches()) {
        conduct = Conduct.valueOf(section.group(1).replace('-', '_').toUpperCase(Locale.ROOT));
      } else if (conduct == null || !ENTRY.matcher(word).matches()) {
        throw new IllegalArgumentException("Not an entry under a section: " + word);
      } else if ((word.endsWith(")") ? byName : bySymbol).put(word, conduct) != null) {
        throw new IllegalArgumentException("Listed twice: " + word);
      }
    }
  }

  /** The most specific entry decides. */
  @Nullable Conduct conduct(String name, int argumentCount, @Nullable String symbol) {
    Conduct conduct = byName.get(name + "(" + argumentCount + ")");
    if (conduct == null) {
      conduct = byName.get(name + "()");
    }
    return conduct == null && symbol != null ? bySymbol.get(symbol) : conduct;
  }
}
