package dev.readproof.layers.ast.syntax;

import dev.readproof.layers.ast.syntax.NamePlaces.Item;
import dev.readproof.sql.Keywords;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Writes the stand-in for one level of a statement, clause by clause. It passes no verdict. */
final class Clauses {
  private static final Map<String, String> WRITES =
      Map.of(
          "insert", "INSERT INTO x VALUES (x)",
          "update", "UPDATE x SET x = x",
          "delete", "DELETE FROM x",
          "merge", "MERGE INTO x USING x ON x WHEN MATCHED THEN UPDATE SET x = x");
  private static final Set<String> QUANTIFIERS = Keywords.words("all distinct");
  private static final Set<String> DIRECTIONS = Keywords.words("asc desc");
  private static final Set<String> ROWS = Keywords.words("row rows");
  private static final Set<String> SET_OPERATORS = Keywords.words("union intersect except");

  private final Cursor in;
  private final StandIn out;
  private final QueryLevels levels;

  Clauses(Cursor in, StandIn out, QueryLevels levels) {
    this.in = in;
    this.out = out;
    this.levels = levels;
  }

  void write() {
    if (in.is("with")) {
      WithClause.write(in, out, levels);
    }
    String write = WRITES.get(in.peek().syntax());
    if (write != null) {
      out.add(write, in.at);
      return;
    }
    body();
    while (!in.done()) {
      int start = in.step();
      String keyword = in.tokens.get(start).syntax();
      if (keyword.equals("from")) {
        new FromClause(in, out, levels).write();
      } else if (SET_OPERATORS.contains(keyword)) {
        out.add(keyword.toUpperCase(Locale.ROOT), start);
        in.takeAny(QUANTIFIERS);
        body();
      } else {
        out.add(clause(keyword, start), start);
      }
    }
  }

  private void body() {
    int start = in.at;
    if (in.take("select")) {
      out.add("SELECT x", start);
      selectList();
    } else if (in.take("values")) {
      out.add("VALUES (x)", start);
      do {
        in.expect("(");
      } while (in.take(","));
    } else if (in.take("table")) {
      out.add("SELECT * FROM x", start);
      levels.names.tables().add(new Item(FromClause.relation(in), NamePlaces.NONE));
    } else {
      out.add("(SELECT x)", start);
      levels.addStatement(in.expect("("));
    }
  }

  private void selectList() {
    if (in.take("distinct", "on")) {
      in.expect("(");
    } else {
      in.takeAny(QUANTIFIERS);
    }
    if (!Expressions.endsSelectItem(in.peek())) {
      do {
        levels.names.labels().add(Expressions.selectItem(in));
      } while (in.take(","));
    }
  }

  private String clause(String keyword, int start) {
    return switch (keyword) {
      case "where" -> expression("WHERE x");
      case "having" -> expression("HAVING x");
      case "group" -> groupBy();
      case "window" -> windows();
      case "order" -> orderBy();
      case "limit" -> in.take("all") ? "LIMIT ALL" : expression("LIMIT 1");
      case "offset" -> offset();
      case "fetch" -> fetch();
      case "into" -> rest("INTO x");
      case "for" -> locking();
      default -> throw in.tokens.unexpected(start);
    };
  }

  private String expression(String phrase) {
    Expressions.expression(in);
    return phrase;
  }

  private String groupBy() {
    in.expect("by");
    if (!in.takeAny(QUANTIFIERS) || !Expressions.endsSelectItem(in.peek())) {
      do {
        Expressions.expression(in);
      } while (in.take(","));
    }
    return "GROUP BY x";
  }

  private String windows() {
    do {
      in.name();
      in.expect("as");
      in.expect("(");
    } while (in.take(","));
    return "WINDOW x AS (ORDER BY x)";
  }

  private String orderBy() {
    in.expect("by");
    do {
      Expressions.expression(in);
      in.require(in.takeAny(DIRECTIONS) || !in.take("using") || Expressions.operator(in));
      in.require(!in.take("nulls") || in.take("first") || in.take("last"));
    } while (in.take(","));
    return "ORDER BY x";
  }

  private String offset() {
    Expressions.expression(in);
    in.takeAny(ROWS);
    return "OFFSET 1";
  }

  private String fetch() {
    in.require(in.take("first") || in.take("next"));
    if (!in.takeAny(ROWS)) {
      Expressions.expression(in);
      in.require(in.takeAny(ROWS));
    }
    in.require(in.take("only") || in.take("with", "ties"));
    return "FETCH FIRST 1 ROWS ONLY";
  }

  private String locking() {
    if (in.take("read", "only")) {
      return "";
    }
    in.require(QueryLevels.LOCK_WORDS.contains(in.peek().syntax()));
    return rest("FOR UPDATE");
  }

  /** After INTO or a lock, nothing that follows could change the verdict. */
  private String rest(String phrase) {
    while (!in.done()) {
      in.step();
    }
    return phrase;
  }
}
