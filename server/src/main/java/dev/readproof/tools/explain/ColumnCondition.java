package dev.readproof.tools.explain;

import static dev.readproof.tools.explain.PlanExpressions.LITERAL;
import static dev.readproof.tools.explain.PlanExpressions.NAME;
import static dev.readproof.tools.explain.PlanExpressions.masked;

import dev.readproof.tools.explain.ScannedTables.Table;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One condition on one column of a scanned table, and the kind of index that could answer it.
 *
 * @param key the index's column or expression; for {@link Kind#HIDDEN}, what hides the column
 */
record ColumnCondition(Kind kind, String column, String key) {
  enum Kind {
    EQUAL,
    RANGE,
    PREFIX,
    PATTERN,
    CONTAINS,
    HIDDEN
  }

  private static final Pattern OPERATOR =
      Pattern.compile(" ([-+*/<>=~!@#%^&|?]+)( ANY| ALL)? | IS NULL$");
  private static final Pattern CAST = Pattern.compile("\\((" + NAME + ")\\)::(.+)");

  /** Expressions that are immutable on any column that they accept, and so can be indexed. */
  private static final Pattern INDEXABLE =
      Pattern.compile(
          "(?:lower|upper)\\((?:%1$s|\\(%1$s\\)::text)\\)|\\(%1$s ->> %2$s::text\\)"
              .formatted(NAME, LITERAL));

  private static final Pattern VOLATILE = Pattern.compile("\\b(?:random|clock_timestamp)\\(");
  private static final Pattern FIXED_START = Pattern.compile("'[^%_'\\\\]");
  private static final List<String> TEXT_TYPES = List.of("text", "character varying");

  /** Types whose comparisons PostgreSQL marks LEAKPROOF, which numeric's and an enum's are not. */
  private static final Pattern LEAKPROOF_TYPE =
      Pattern.compile(
          "smallint|integer|bigint|real|double precision|boolean|text|character( varying)?|uuid|date"
              + "|timestamp with(out)? time zone");

  boolean isLeakproof(Table table) {
    return (kind == Kind.EQUAL || kind == Kind.RANGE)
        && key.equals(column)
        && LEAKPROOF_TYPE.matcher(table.columnTypes().getOrDefault(column, "")).matches();
  }

  /** Null where no index would help, or where that cannot be told from the text. */
  static @Nullable ColumnCondition of(String condition, String alias, Table table) {
    Matcher operator = OPERATOR.matcher(PlanExpressions.outline(condition));
    if (!operator.find()) {
      String flag = condition.replaceFirst("^NOT ", "");
      return masked(flag).matches(NAME + "\\." + NAME) ? of(flag, "=", "", alias, table) : null;
    }
    String symbol = operator.group(1) == null ? "=" : operator.group(1);
    String left = condition.substring(0, operator.start());
    String right = condition.substring(operator.end());
    if (operator.group(2) != null) {
      return operator.group().equals(" = ANY ") ? of(left, symbol, right, alias, table) : null;
    }
    return PlanExpressions.columns(left, alias).isEmpty() && symbol.matches("=|[<>]=?")
        ? of(right, symbol, left, alias, table)
        : of(left, symbol, right, alias, table);
  }

  private static @Nullable ColumnCondition of(
      String operand, String symbol, String other, String alias, Table table) {
    List<String> columns = PlanExpressions.columns(operand, alias);
    if (columns.size() != 1
        || !PlanExpressions.columns(other, alias).isEmpty()
        || other.contains("SubPlan ")
        || VOLATILE.matcher(masked(other)).find()) {
      return null;
    }
    String column = columns.get(0);
    String type = table.columnTypes().get(column);
    if (type == null) {
      return null;
    }
    String key = key(PlanExpressions.unqualified(operand, alias), type);
    boolean bare = key.equals(column);
    if (!bare && !INDEXABLE.matcher(masked(key)).matches()) {
      return symbol.matches("=|[<>]=?") ? new ColumnCondition(Kind.HIDDEN, column, key) : null;
    }
    Kind kind = kind(symbol, other, bare ? type : "text");
    return kind == null ? null : new ColumnCondition(kind, column, key);
  }

  /** EXPLAIN shows varchar and domains cast to their base type, which hides nothing. */
  static String key(String operand, String type) {
    Matcher cast = CAST.matcher(masked(operand));
    if (!cast.matches()) {
      return operand;
    }
    String target = operand.substring(cast.start(2));
    return target.equals(type) || (target.equals("text") && TEXT_TYPES.contains(type))
        ? operand.substring(cast.start(1), cast.end(1))
        : operand;
  }

  private static @Nullable Kind kind(String symbol, String other, String type) {
    boolean text = TEXT_TYPES.contains(type);
    return switch (symbol) {
      case "=" -> type.equals("json") ? null : Kind.EQUAL;
      case "<", "<=", ">", ">=" -> Kind.RANGE;
      case "~~" ->
          !text ? null : FIXED_START.matcher(other).lookingAt() ? Kind.PREFIX : Kind.PATTERN;
      case "~~*", "~", "~*" -> text ? Kind.PATTERN : null;
      case "@>", "&&", "?", "?|", "?&", "@@", "@?" ->
          type.matches("jsonb|tsvector|.*\\[]") ? Kind.CONTAINS : null;
      default -> null;
    };
  }
}
