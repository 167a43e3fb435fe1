package dev.readproof.layers.ast.syntax;

/** Writes the stand-in for a WITH clause. Each body is left to be judged as a statement. */
final class WithClause {
  private WithClause() {}

  static void write(Cursor in, StandIn out, QueryLevels levels) {
    out.add("WITH x AS (SELECT x)", in.step());
    in.stepIf(in.is("recursive") && !in.second().is("as") && !in.second().is("("));
    do {
      levels.names.declarations().add(in.name());
      in.take("(");
      in.expect("as");
      // By their text, since the lexer takes any word after AS for a name.
      in.stepIf(in.peek().text().equals("not"));
      in.stepIf(in.peek().text().equals("materialized"));
      levels.addStatement(in.expect("("));
      search(in);
      cycle(in);
    } while (in.take(","));
  }

  private static void search(Cursor in) {
    if (in.take("search")) {
      in.require(in.take("depth", "first") || in.take("breadth", "first"));
      in.expect("by");
      columnsAndMark(in);
    }
  }

  private static void cycle(Cursor in) {
    if (in.take("cycle")) {
      columnsAndMark(in);
      if (in.take("to")) {
        Expressions.expression(in);
        in.expect("default");
        Expressions.expression(in);
      }
      in.expect("using");
      in.name();
    }
  }

  private static void columnsAndMark(Cursor in) {
    do {
      in.name();
    } while (in.take(","));
    in.expect("set");
    in.name();
  }
}
