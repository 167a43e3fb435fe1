package dev.readproof.layers.ast.syntax;

import dev.readproof.sql.Keywords;
import dev.readproof.sql.Token;
import java.util.HashSet;
import java.util.Set;

/** Writes the stand-in for a FROM clause, and notes which of its names are tables and aliases. */
final class FromClause {
  private static final Set<String> OUTER_JOINS = Keywords.words("left right full");
  private static final Set<String> INNER_JOINS = Keywords.words("inner cross");
  private static final Set<String> RENAMED = Keywords.words("rows treat trim extract");

  /** More of the same would only cost JSqlParser time. */
  private static final int MAX_PHRASES = 8;

  private final Cursor in;
  private final StandIn out;
  private final QueryLevels levels;
  private final Names names;

  FromClause(Cursor in, StandIn out, QueryLevels levels) {
    this.in = in;
    this.out = out;
    this.levels = levels;
    this.names = levels.names;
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
      alias(false);
    } else if (function()) {
      in.take("with", "ordinality");
      if (!alias(true)) {
        addUnderOwnName(start);
      }
    } else {
      // SYSTEM_USER is a table's name up to PostgreSQL 15, and a function from 16.
      boolean mayBeFunction = in.is("system_user");
      relation();
      if (mayBeFunction) {
        in.take("with", "ordinality");
      }
      if (!alias(mayBeFunction) && mayBeFunction) {
        addUnderOwnName(start);
      }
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

  void relation() {
    if (in.take("only") && in.is("(")) {
      names.addRelation(in.tokens.after(in.step()) - 2);
    } else {
      names.addRelation(in.qualifiedName());
      in.take("*");
    }
  }

  private boolean alias(boolean ofFunction) {
    boolean named = in.take("as") ? !in.take("(") : Keywords.isName(in.peek());
    if (named) {
      int alias = in.name();
      names.addDeclaration(alias);
      Set<String> columns = in.is("(") ? columnNames(in.step()) : Set.of();
      if (ofFunction) {
        names.addFunction(in.tokens.get(alias).text(), columns);
      }
    }
    return named;
  }

  /** Without an alias a function goes by its name, which for SQL's special forms is not shown. */
  private void addUnderOwnName(int start) {
    Token first = in.tokens.get(start);
    if (Keywords.isName(first) && !RENAMED.contains(first.syntax())) {
      int name = new Cursor(in.tokens, start, in.at).qualifiedName();
      names.addFunction(in.tokens.get(name).text(), Set.of());
    } else {
      names.addUnnamedFunction();
    }
  }

  private Set<String> columnNames(int bracket) {
    Set<String> columns = new HashSet<>();
    for (int i = bracket + 1; !in.tokens.get(i).closes(); i = in.tokens.after(i)) {
      if (i == bracket + 1 || in.tokens.get(i - 1).is(",")) {
        columns.add(in.tokens.get(i).text());
      }
    }
    return columns;
  }
}
