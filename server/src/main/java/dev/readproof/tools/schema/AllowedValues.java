package dev.readproof.tools.schema;

import dev.readproof.catalog.Column;
import dev.readproof.catalog.Table;
import dev.readproof.catalog.TypeStep;
import dev.readproof.json.Json;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The values that a column may hold, from its enum, its domains and its table's checks. There is a
 * list only when every rule on that column alone was understood.
 */
final class AllowedValues {
  private static final Pattern LENGTH = Pattern.compile("character(?: varying)?\\((\\d+)\\)");
  private static final Pattern DIGITS = Pattern.compile("numeric\\((\\d+),(-?\\d+)\\)");

  private AllowedValues() {}

  /** {@code values} if they are certain, else an enum's {@code enum_labels}, else nothing. */
  static Map<String, Object> of(Table table, Column column) {
    List<String> labels = TypeStep.labelsOf(column.typeSteps());
    List<CheckReader.Verdict> verdicts = verdicts(table, column, !labels.isEmpty());
    if (labels.isEmpty() && verdicts.isEmpty()) {
      return Map.of();
    }
    List<Object> values = labels.isEmpty() ? null : new ArrayList<>(labels);
    // Under a collation of its own, two spellings in two lists may be one value.
    boolean certain =
        !table.locked()
            && !Boolean.TRUE.equals(column.checksWithheld())
            && column.typeSteps().stream().noneMatch(TypeStep::array)
            && (column.collation() == null || verdicts.size() < 2);
    for (CheckReader.Verdict verdict : verdicts) {
      if (verdict.values() == null) {
        certain = false;
      } else if (values == null) {
        values = new ArrayList<>(verdict.values());
      } else {
        values.retainAll(verdict.values());
      }
    }
    if (!certain || values == null) {
      return Json.object("enum_labels", BriefValues.ifAny(labels));
    }
    values.removeIf(value -> !fits(value, column.baseType()));
    return Map.of("values", values.stream().map(AllowedValues::shown).toList());
  }

  private static List<CheckReader.Verdict> verdicts(Table table, Column column, boolean isEnum) {
    List<CheckReader.Verdict> verdicts = new ArrayList<>();
    for (TypeStep domain : column.domains()) {
      for (TypeStep.Check check : domain.checks()) {
        verdicts.addAll(
            new CheckReader("VALUE", column.baseType(), isEnum)
                .read(check.definition(), List.of()));
      }
    }
    // Nothing holds a foreign table's rows to its checks.
    if (table.kind().equals("foreign table")) {
      return verdicts;
    }
    for (Table.Constraint check : table.constraints()) {
      if (check.type().equals("c") && check.columns().contains(column.name())) {
        List<String> others =
            table.columns().stream()
                .filter(other -> !other.equals(column) && check.columns().contains(other.name()))
                .map(Column::sqlName)
                .toList();
        verdicts.addAll(
            new CheckReader(column.sqlName(), column.baseType(), isEnum)
                .read(check.definition(), others));
      }
    }
    return verdicts;
  }

  /** A check may name a value that the type is too small for. */
  private static boolean fits(Object value, String type) {
    Matcher length = LENGTH.matcher(type);
    if (value instanceof String text && length.matches()) {
      return text.codePointCount(0, text.length()) <= Integer.parseInt(length.group(1));
    }
    if (!(value instanceof BigDecimal number) || number.signum() == 0) {
      return true;
    }
    Matcher digits = DIGITS.matcher(type);
    if (digits.matches()) {
      int scale = Integer.parseInt(digits.group(2));
      return number.scale() <= scale
          && number.precision() - number.scale() <= Integer.parseInt(digits.group(1)) - scale;
    }
    int bits = number.toBigInteger().bitLength();
    return !(type.equals("smallint") && bits > 15) && !(type.equals("integer") && bits > 31);
  }

  /** As in rows: JSON's own number only where every client reads it exactly. */
  private static Object shown(Object value) {
    if (!(value instanceof BigDecimal number)) {
      return value;
    }
    if (number.scale() <= 0 && number.toBigInteger().bitLength() <= 53) {
      return number.longValue();
    }
    return number.toPlainString();
  }
}
