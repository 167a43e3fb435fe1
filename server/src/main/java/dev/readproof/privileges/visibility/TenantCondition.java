package dev.readproof.privileges.visibility;

import dev.readproof.error.Refusal;
import dev.readproof.sql.Lexer;
import dev.readproof.sql.Token;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * Reads a row-level policy's condition, as PostgreSQL prints it, to see whether it can be true only
 * for one tenant's rows. It knows a few forms, and any other is not taken on trust.
 */
final class TenantCondition {
  /** Types to which a cast keeps two tenants apart. A length, as in varchar(2), would not. */
  private static final Set<String> FAITHFUL_TYPES =
      Set.of(
          "text",
          "varchar",
          "character varying",
          "uuid",
          "numeric",
          "smallint",
          "integer",
          "bigint",
          "int",
          "int2",
          "int4",
          "int8");

  private final String sql;
  private final String setting;
  private final Set<List<String>> tenantFunctions;

  private TenantCondition(String sql, String setting, Set<List<String>> tenantFunctions) {
    this.sql = sql;
    this.setting = setting;
    this.tenantFunctions = tenantFunctions;
  }

  /** {@code tenantFunctions} holds the schema and name of each that returns the setting. */
  static boolean keepsToTenant(
      String condition, String column, String setting, Set<List<String>> tenantFunctions) {
    return new TenantCondition(condition, setting, tenantFunctions)
        .confines(tokens(condition), column);
  }

  /** Whether a function's body, in SQL or PL/pgSQL, does nothing but return the setting. */
  static boolean returnsSetting(String body, String setting) {
    List<Token> tokens = new ArrayList<>(tokens(body));
    Set<String> frame = Set.of("begin", "atomic", "return", "end", ";");
    while (!tokens.isEmpty() && frame.contains(tokens.get(0).syntax())) {
      tokens.remove(0);
    }
    while (!tokens.isEmpty() && frame.contains(tokens.get(tokens.size() - 1).syntax())) {
      tokens.remove(tokens.size() - 1);
    }
    return new TenantCondition(body, setting, Set.of()).isSetting(tokens);
  }

  private static List<Token> tokens(String sql) {
    try {
      return Lexer.tokens(sql);
    } catch (Refusal notSql) {
      return List.of();
    }
  }

  private boolean confines(List<Token> written, String column) {
    List<Token> condition = withoutParentheses(written);
    List<List<Token>> alternatives = split(condition, "or");
    if (alternatives.size() > 1) {
      return alternatives.stream().allMatch(each -> confines(each, column));
    }
    List<List<Token>> parts = split(condition, "and");
    if (parts.size() > 1) {
      return parts.stream().anyMatch(each -> confines(each, column));
    }
    List<List<Token>> sides = split(condition, "=");
    if (sides.size() == 2) {
      return (isColumn(sides.get(0), column) && isSetting(sides.get(1)))
          || (isColumn(sides.get(1), column) && isSetting(sides.get(0)));
    }
    // A row with no tenant is no other tenant's.
    List<List<Token>> test = split(condition, "is");
    return (condition.size() == 1 && condition.get(0).is("false"))
        || (test.size() == 2 && isColumn(test.get(0), column) && words(test.get(1)).equals("null"));
  }

  private static boolean isColumn(List<Token> written, String column) {
    List<Token> value = withoutCasts(written);
    return value.size() == 1 && value.get(0).isWordOrName() && value.get(0).text().equals(column);
  }

  private boolean isSetting(List<Token> written) {
    List<Token> whole = withoutParentheses(written);
    if (!whole.isEmpty() && whole.get(0).is("select")) {
      List<List<Token>> labelled = split(whole.subList(1, whole.size()), "as");
      return (labelled.size() == 1 || (labelled.size() == 2 && labelled.get(1).size() == 1))
          && isSetting(labelled.get(0));
    }
    List<Token> value = withoutCasts(whole);
    if (value.size() < whole.size()) {
      return isSetting(value);
    }
    int open = value.stream().takeWhile(token -> !token.opens()).toList().size();
    if (open == 0 || !isParenthesized(value.subList(open, value.size()))) {
      return false;
    }
    List<String> function =
        split(value.subList(0, open), ".").stream().map(TenantCondition::words).toList();
    List<List<Token>> arguments = split(value.subList(open + 1, value.size() - 1), ",");
    boolean restAreConstants = arguments.stream().skip(1).allMatch(TenantCondition::isConstant);
    return switch (String.join(".", function)) {
      case "current_setting", "pg_catalog.current_setting" ->
          restAreConstants && namesTheSetting(arguments.get(0));
      case "nullif", "coalesce" -> restAreConstants && isSetting(arguments.get(0));
      default -> value.size() == open + 2 && tenantFunctions.contains(function);
    };
  }

  private boolean namesTheSetting(List<Token> argument) {
    List<Token> value = withoutCasts(argument);
    return value.size() == 1
        && sql.substring(value.get(0).start(), value.get(0).end())
            .equalsIgnoreCase("'" + setting + "'");
  }

  private static boolean isConstant(List<Token> written) {
    List<Token> value = withoutCasts(written);
    return value.size() == 1
        && (value.get(0).kind() == Token.Kind.STRING
            || value.get(0).kind() == Token.Kind.NUMBER
            || Set.of("true", "false", "null").contains(value.get(0).syntax()));
  }

  private static List<Token> withoutCasts(List<Token> written) {
    List<Token> value = withoutParentheses(written);
    List<List<Token>> parts = split(value, "::");
    return parts.size() > 1
            && parts.stream().skip(1).allMatch(t -> FAITHFUL_TYPES.contains(words(t)))
        ? withoutCasts(parts.get(0))
        : value;
  }

  private static List<Token> withoutParentheses(List<Token> tokens) {
    return isParenthesized(tokens)
        ? withoutParentheses(tokens.subList(1, tokens.size() - 1))
        : tokens;
  }

  private static boolean isParenthesized(List<Token> tokens) {
    int depth = 0;
    for (int i = 0; i < tokens.size(); i++) {
      depth += nesting(tokens.get(i));
      if (depth == 0) {
        return i > 0 && i == tokens.size() - 1 && tokens.get(0).is("(");
      }
    }
    return false;
  }

  /** The parts between the separators that stand outside all brackets. */
  private static List<List<Token>> split(List<Token> tokens, String separator) {
    List<List<Token>> parts = new ArrayList<>();
    int depth = 0;
    int start = 0;
    for (int i = 0; i < tokens.size(); i++) {
      depth += nesting(tokens.get(i));
      if (depth == 0 && tokens.get(i).is(separator)) {
        parts.add(tokens.subList(start, i));
        start = i + 1;
      }
    }
    parts.add(tokens.subList(start, tokens.size()));
    return parts;
  }

  /** PostgreSQL prints CASE without parentheses, so it counts as a bracket. */
  private static int nesting(Token token) {
    return token.opens() || token.is("case") ? 1 : token.closes() || token.is("end") ? -1 : 0;
  }

  private static String words(List<Token> tokens) {
    return String.join(" ", tokens.stream().map(Token::text).toList());
  }
}
