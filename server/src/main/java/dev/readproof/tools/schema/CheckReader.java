package dev.readproof.tools.schema;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads a CHECK, as PostgreSQL prints it, for a list of one column's values. It knows {@code c =
 * literal}, {@code c = ANY (ARRAY[literals])} and {@code c IS NULL}, joined by OR, and nothing
 * else.
 *
 * @param column as it is written in the check
 * @param type the column's, under its domains
 */
record CheckReader(String column, String type, boolean isEnum) {
  private static final Pattern TYPE_MODIFIER = Pattern.compile("\\(.*\\)$");
  private static final Pattern ELEMENT = Pattern.compile("\"[^\"]*+\"|[^,]++");
  private static final Pattern NUMBER = Pattern.compile("-?\\d+(\\.\\d+)?");
  private static final Set<String> TEXTS = Set.of("text", "character varying", "bpchar");
  private static final Set<String> NUMBERS = Set.of("smallint", "integer", "bigint", "numeric");

  /** Types whose equal values are printed alike. */
  private static final Set<String> PLAIN = Set.of("uuid", "date");

  /** What one condition on the column alone allows; null if that is no list. */
  record Verdict(@Nullable Set<Object> values) {}

  /** A verdict for each ANDed condition that names the column and none of {@code others}. */
  List<Verdict> read(String definition, List<String> others) {
    List<String> tokens = DefinitionTokens.of(definition);
    int end = tokens.lastIndexOf(")") + 1;
    List<String> suffix = tokens.subList(end, tokens.size());
    if (suffix.contains("ENFORCED") || end == 0) {
      return List.of();
    }
    // Rows from before a NOT VALID check, and children under NO INHERIT, may hold anything.
    boolean holds = suffix.isEmpty();
    List<Verdict> verdicts = new ArrayList<>();
    for (List<String> condition : split(tokens.subList(1, end), "AND")) {
      if (names(condition, column)
          && others.stream().noneMatch(other -> names(condition, other))
          && !condition.equals(List.of(column, "IS", "NOT", "NULL"))) {
        verdicts.add(new Verdict(holds ? alternatives(condition) : null));
      }
    }
    return verdicts;
  }

  /** A column may share its name with a function, as {@code length} does. */
  private static boolean names(List<String> condition, String name) {
    return IntStream.range(0, condition.size())
        .anyMatch(
            i ->
                condition.get(i).equals(name)
                    && (i + 1 == condition.size() || !condition.get(i + 1).equals("(")));
  }

  private @Nullable Set<Object> alternatives(List<String> condition) {
    Set<Object> values = new LinkedHashSet<>();
    for (List<String> alternative : split(condition, "OR")) {
      if (!alternative.equals(List.of(column, "IS", "NULL")) && !addEqual(alternative, values)) {
        return null;
      }
    }
    return values;
  }

  /** Adds what {@code tokens} says the column equals, or returns false if it says anything else. */
  private boolean addEqual(List<String> tokens, Set<Object> values) {
    List<String> bare = new ArrayList<>();
    for (String token : tokens) {
      if (token.startsWith("::") && !keepsValue(token.substring(2).replace("[]", ""), bare)) {
        return false;
      }
      if (!token.startsWith("::") && !token.equals("(") && !token.equals(")")) {
        bare.add(token);
      }
    }
    int size = bare.size();
    if (size < 3 || !bare.subList(0, 2).equals(List.of(column, "="))) {
      return false;
    }
    if (size == 3) {
      return addLiteral(bare.get(2), values);
    }
    if (size == 4 && bare.get(2).equals("ANY")) {
      return addElements(bare.get(3), values);
    }
    if (size < 7 || size % 2 == 0 || !bare.subList(2, 5).equals(List.of("ANY", "ARRAY", "["))) {
      return false;
    }
    for (int i = 5; i < size; i += 2) {
      if (!addLiteral(bare.get(i), values) || !bare.get(i + 1).equals(i + 2 < size ? "," : "]")) {
        return false;
      }
    }
    return true;
  }

  /** Reads an array literal, unless it has escapes, a NULL or more dimensions than one. */
  private boolean addElements(String literal, Set<Object> values) {
    if (!literal.startsWith("'{") || literal.contains("\\") || literal.indexOf('{', 2) >= 0) {
      return false;
    }
    Matcher element = ELEMENT.matcher(literal.substring(2, literal.length() - 2));
    while (element.find()) {
      String text = element.group();
      if (text.equals("NULL") || !addLiteral("'" + text.replace("\"", "") + "'", values)) {
        return false;
      }
    }
    return true;
  }

  /** Whether a cast after {@code before} can neither round a value nor change how it compares. */
  private boolean keepsValue(String cast, List<String> before) {
    String base = baseName();
    if (base.equals("numeric")) {
      boolean wholeLiteral = before.size() > 2 && !before.get(before.size() - 1).contains(".");
      return cast.equals("numeric") || (NUMBERS.contains(cast) && wholeLiteral);
    }
    if (NUMBERS.contains(base)) {
      return NUMBERS.contains(cast)
          && !cast.equals("numeric")
          && !String.join("", before).contains(".");
    }
    if (TEXTS.contains(base)) {
      return TEXTS.contains(cast) && (base.equals("bpchar") || !cast.equals("bpchar"));
    }
    return cast.equals(base) || (isEnum && TEXTS.contains(cast));
  }

  private boolean addLiteral(String token, Set<Object> values) {
    boolean quoted = token.length() > 1 && token.startsWith("'");
    String text = quoted ? token.substring(1, token.length() - 1).replace("''", "'") : token;
    String base = baseName();
    if (NUMBERS.contains(base) && NUMBER.matcher(text).matches()) {
      values.add(new BigDecimal(text).stripTrailingZeros());
      return true;
    }
    boolean padded = base.equals("bpchar") && text.endsWith(" ");
    if (quoted && !padded && (isEnum || TEXTS.contains(base) || PLAIN.contains(base))) {
      values.add(text);
      return true;
    }
    return false;
  }

  private String baseName() {
    String name = isEnum ? type : TYPE_MODIFIER.matcher(type).replaceFirst("");
    return name.equals("character") ? "bpchar" : name;
  }

  /** The operands of {@code operator}, if that is the outermost one; else the whole. */
  private static List<List<String>> split(List<String> tokens, String operator) {
    List<List<String>> operands = new ArrayList<>();
    boolean wrapped = tokens.size() > 2 && tokens.get(0).equals("(");
    int depth = 0;
    int start = 0;
    for (int i = 0; i < tokens.size(); i++) {
      String token = tokens.get(i);
      depth += token.equals("(") || token.equals("[") || token.equals("CASE") ? 1 : 0;
      depth -= token.equals(")") || token.equals("]") || token.equals("END") ? 1 : 0;
      wrapped &= depth > 0 || i == tokens.size() - 1;
      if (depth == 0 && token.equals(operator)) {
        operands.add(tokens.subList(start, i));
        start = i + 1;
      } else if (depth == 0 && token.equals("OR")) {
        return List.of(tokens);
      }
    }
    if (wrapped) {
      return split(tokens.subList(1, tokens.size() - 1), operator);
    }
    if (operands.isEmpty()) {
      return List.of(tokens);
    }
    operands.add(tokens.subList(start, tokens.size()));
    return operands.stream().flatMap(operand -> split(operand, operator).stream()).toList();
  }
}
