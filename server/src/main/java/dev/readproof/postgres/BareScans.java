package dev.readproof.postgres;

import dev.readproof.error.Layer;
import dev.readproof.error.Refusal;
import dev.readproof.sql.Lexer;
import dev.readproof.sql.Token;
import dev.readproof.text.Resources;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Recognises {@code SELECT columns FROM one_table}. Parallel workers cannot speed that up, so it
 * can run under a row limit and needs no cancel. A wrong answer here costs only time.
 */
final class BareScans {
  private static final int MAX_SQL_LENGTH = 1_000;
  private static final int MAX_KNOWN = 10_000;
  private static final long KEPT_NANOS = Duration.ofMinutes(10).toNanos();

  /** Over one letter for each token: see {@link #letter}. The group is the table. */
  private static final Pattern SHAPE =
      Pattern.compile("(?:s[n*,.]+f|t)(?:n\\.)?(n)n{0,2}(?:l0)*;?");

  private static final Map<String, Character> KEYWORDS =
      Map.of(
          "select", 's', "from", 'f', "table", 't', "limit", 'l', "offset", 'l', "distinct", '!');
  private static final Set<String> MARKS = Set.of("*", ",", ".", ";");

  private record Seen(boolean plain, long at) {}

  private final Map<String, Seen> seen = new ConcurrentHashMap<>();

  /** {@code catalog} runs SQL with one parameter. */
  boolean includes(Query query, BiFunction<String, String, String> catalog) {
    String sql = query.sql();
    // Most queries are ruled out without being lexed.
    if (sql.length() > MAX_SQL_LENGTH
        || sql.indexOf('(') >= 0
        || sql.toLowerCase(Locale.ROOT).contains("where")) {
      return false;
    }
    List<Token> tokens = Lexer.readableTokens(sql);
    StringBuilder letters = new StringBuilder();
    tokens.forEach(token -> letters.append(letter(token)));
    Matcher shape = SHAPE.matcher(letters);
    return shape.matches()
        && !limitsItself(query, tokens)
        && isPlainTable(tokens.get(shape.start(1)).text(), catalog);
  }

  /** Then it ends in time anyway, and its table need not be looked up. */
  private static boolean limitsItself(Query query, List<Token> tokens) {
    for (int at = 1; at < tokens.size(); at++) {
      if (tokens.get(at - 1).is("limit")) {
        String count = query.sql().substring(tokens.get(at).start(), tokens.get(at).end());
        return count.matches("\\d{1,9}") && Integer.parseInt(count) <= query.maxRows() + 1;
      }
    }
    return false;
  }

  private static char letter(Token token) {
    if (token.isWordOrName()) {
      return KEYWORDS.getOrDefault(token.syntax(), 'n');
    }
    if (token.kind() == Token.Kind.NUMBER) {
      return '0';
    }
    return MARKS.contains(token.syntax()) ? token.syntax().charAt(0) : '!';
  }

  private boolean isPlainTable(String name, BiFunction<String, String, String> catalog) {
    Seen known = seen.get(name);
    if (known == null || System.nanoTime() - known.at() > KEPT_NANOS) {
      known = new Seen(lookUp(name, catalog), System.nanoTime());
      if (seen.size() > MAX_KNOWN) {
        seen.clear();
      }
      seen.put(name, known);
    }
    return known.plain();
  }

  private static boolean lookUp(String name, BiFunction<String, String, String> catalog) {
    try {
      String sql = Resources.read(BareScans.class, "only-plain-tables.sql");
      return Boolean.parseBoolean(catalog.apply(sql, name));
    } catch (Refusal refusal) {
      if (refusal.layer() == Layer.ROLE) {
        return false; // This login may not read the catalog.
      }
      throw refusal;
    }
  }
}
