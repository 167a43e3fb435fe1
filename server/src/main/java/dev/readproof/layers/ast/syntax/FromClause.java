package dev.readproof.layers.ast.syntax;

import dev.readproof.layers.ast.syntax.NamePlaces.Item;
import dev.readproof.sql.Keywords;
import java.util.Set;

/** Writes the stand-in for a FROM clause, and notes which of its names are tables and aliases. */
final class FromClause {
  private static final Set<String> OUTER_JOINS = Keywords.words("left right full");
  private static final Set<String> INNER_JOINS = Keywords.words("inner cross");

  /** More of the same would only cost JSqlParser time. */
  private static final int MAX_PHRASES = 8;

  private final Cursor in;
  private final StandIn out;
  private final QueryLevels levels;

  FromClause(Cursor in, StandIn out, QueryLevels levels) {
    this.in = in;
    this.out = out;
    this.levels = levels;
  }

  void write() {
    out.add("FROM x", in.at - 1);
    item();
    for (int count = 0; ; count++) {
      int start = in.at;
      String phrase = in.take(",") ? ", x" : join() ? "JOIN x" : "ON x";
      if (in.at != start) {
        item();
      } else if (!joinCondition()) {
        return;
      }
      if (count < MAX_PHRASES) {
        out.add(phrase, start);
      }
    }
  }

  private boolean join() {
    int start = in.at;
    in.take("natural");
    if (in.takeAny(OUTER_JOINS)) {
      in.take("outer");
    } else {
      in.takeAny(INNER_JOINS);
    }
    in.require(in.at == start || in.is("join"));
    return in.take("join");
  }

  private boolean joinCondition() {
    if (in.take("on")) {
      Expressions.expression(in);
      return true;
    }
    if (!in.take("using")) {
      return false;
    }
    in.expect("(");
    if (in.take("as")) {
      in.name();
    }
    return true;
  }

  private void item() {
    in.take("lateral");
    int start = in.at;
    if (in.is("(")) {
      levels.addJoin(in.step());
      levels.names.declarations().add(alias());
    } else if (function()) {
      in.take("with", "ordinality");
      levels.names.functions().add(new Item(start, alias()));
    } else {
      int name = relation(in);
      if (in.tokens.get(start).is("system_user")) {
        in.take("with", "ordinality");
      }
      levels.names.tables().add(new Item(name, alias()));
      if (in.take("tablesample")) {
        in.qualifiedName();
        in.expect("(");
        in.take("repeatable", "(");
      }
    }
  }

  private boolean function() {
    int start = in.at;
    if (in.is("only")) {
      return false;
    }
    if (in.take("rows", "from")) {
      in.expect("(");
      return true;
    }
    if (Keywords.isName(in.peek()) || (Keywords.isFunctionName(in.peek()) && in.second().is("("))) {
      in.qualifiedName();
      if (!in.take("(")) {
        in.at = start;
      }
    } else {
      Operands.operand(in);
    }
    return in.at != start;
  }

  /** Passes a table's name, and returns the index of its last part. */
  static int relation(Cursor in) {
    if (in.take("only") && in.is("(")) {
      return in.tokens.after(in.step()) - 2;
    }
    int name = in.qualifiedName();
    in.take("*");
    return name;
  }

  private int alias() {
    if (in.take("as") ? in.take("(") : !Keywords.isName(in.peek())) {
      return NamePlaces.NONE;
    }
    int alias = in.name();
    in.take("(");
    return alias;
  }
}
