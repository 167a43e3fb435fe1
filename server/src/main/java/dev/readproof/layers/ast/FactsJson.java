package dev.readproof.layers.ast;

import static java.util.Objects.requireNonNull;

import dev.readproof.layers.ast.functions.Facts;
import dev.readproof.sql.NameEncoding;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads what facts.sql and types.sql return. Their rows are positional, which keeps them small. */
final class FactsJson {
  private FactsJson() {}

  static Facts read(@Nullable Object facts, @Nullable Object types) {
    List<Facts.Function> functions = new ArrayList<>();
    for (List<?> row : rows("functions", facts)) {
      functions.add(
          new Facts.Function(
              subject(row),
              (Boolean) row.get(4),
              (String) row.get(5),
              (Boolean) row.get(6),
              (String) row.get(7),
              (String) row.get(8),
              (Integer) row.get(9),
              (Integer) row.get(10),
              (Boolean) row.get(11)));
    }
    List<Facts.Subject> subjects = new ArrayList<>();
    for (List<?> row : rows("subjects", facts, types)) {
      subjects.add(subject(row));
    }
    List<Facts.Edge> edges = new ArrayList<>();
    for (List<?> row : rows("edges", facts, types)) {
      Facts.Link link = Facts.Link.valueOf((String) row.get(2));
      edges.add(new Facts.Edge((String) row.get(0), (String) row.get(1), link));
    }
    Object encoding = ((Map<?, ?>) requireNonNull(facts)).get("encoding");
    return new Facts(NameEncoding.valueOf(String.valueOf(encoding)), functions, subjects, edges);
  }

  private static Facts.Subject subject(List<?> row) {
    return new Facts.Subject(
        (String) row.get(0), (String) row.get(1), (String) row.get(2), (String) row.get(3));
  }

  private static List<List<?>> rows(String member, @Nullable Object... objects) {
    List<List<?>> rows = new ArrayList<>();
    for (Object object : objects) {
      if (object instanceof Map<?, ?> map && map.get(member) instanceof List<?> list) {
        for (Object row : list) {
          rows.add((List<?>) row);
        }
      }
    }
    return rows;
  }
}
