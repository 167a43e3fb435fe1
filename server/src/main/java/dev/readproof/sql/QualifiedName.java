package dev.readproof.sql;

import dev.readproof.error.Refusal;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A dotted name as a person or a model types it. Shells eat quotes and models forget them, so a
 * part needs them only if it holds a dot. Any text parses, and the caller decides what it accepts.
 */
public record QualifiedName(List<Part> parts) {
  /** Up to the next dot, unless quotes around the whole part hide it. */
  private static final Pattern PART =
      Pattern.compile("\\s*+(?:[uU]&)?(?:\"[^\"]*+\")++\\s*+(?=\\.|\\z)|[^.]*+");

  /**
   * What stands between two dots.
   *
   * @param text in the case that was typed, without its quotes or the spaces around it
   * @param asSqlReadsIt the name that it would be in SQL, or null if SQL would need it quoted
   */
  public record Part(String text, boolean quoted, @Nullable String asSqlReadsIt) {}

  public static QualifiedName parse(String typed) {
    List<Part> parts = new ArrayList<>();
    Matcher part = PART.matcher(typed);
    for (int start = 0; start <= typed.length() && part.find(start); start = part.end() + 1) {
      parts.add(part(part.group().strip()));
    }
    return new QualifiedName(List.copyOf(parts));
  }

  private static Part part(String typed) {
    Token token = onlyToken(typed);
    if (token == null || !token.isWordOrName()) {
      return new Part(typed, false, null);
    }
    boolean quoted = token.kind() == Token.Kind.NAME;
    return new Part(quoted ? token.text() : typed, quoted, token.text());
  }

  private static @Nullable Token onlyToken(String text) {
    try {
      return Lexer.tokens(text).stream()
          .filter(token -> token.start() == 0 && token.end() == text.length())
          .findAny()
          .orElse(null);
    } catch (Refusal notSql) {
      return null;
    }
  }

  /** The {@link Part#text} of each part. */
  public List<String> texts() {
    return parts.stream().map(Part::text).toList();
  }
}
