package dev.readproof.layers.ast.syntax;

/**
 * The fallback for a statement that JSqlParser cannot parse whole. Each query and bracketed join in
 * it is judged on its own, with {@code x} for its expressions. Nothing recurses.
 */
final class LevelByLevel {
  private final Tokens tokens;
  private final QueryLevels levels;

  private LevelByLevel(Tokens tokens, QueryLevels levels) {
    this.tokens = tokens;
    this.levels = levels;
  }

  /** Throws a Refusal unless the tokens from {@code start} on are a read. */
  static NamePlaces check(Tokens tokens, int start, QueryLevels levels) {
    LevelByLevel check = new LevelByLevel(tokens, levels);
    check.top(new Cursor(tokens, start, tokens.size()));
    // Outer levels come first, and each marks the joins and CTE bodies that it holds.
    for (int i = 0; i < tokens.size(); i++) {
      levels.checkNotStray(i);
      if (levels.isStatement(i)) {
        check.statement(levels.inside(i));
      } else if (levels.isJoin(i)) {
        check.join(levels.inside(i));
      }
    }
    return levels.names;
  }

  private void top(Cursor in) {
    if (!tokens.get(0).is("show")) {
      statement(in);
      return;
    }
    StandIn out = new StandIn();
    out.add("SHOW x", in.step());
    do {
      in.require(in.peek().isWordOrName() || in.is("."));
      in.step();
    } while (!in.done());
    judge(out);
  }

  private void statement(Cursor in) {
    StandIn out = new StandIn();
    new Clauses(in, out, levels).write();
    judge(out);
  }

  private void join(Cursor in) {
    StandIn out = new StandIn();
    out.add("SELECT x", in.at - 1);
    new FromClause(in, out, levels).write();
    in.require(in.done());
    judge(out);
  }

  private void judge(StandIn standIn) {
    String text = standIn.text();
    TreeVerdict verdict = TreeVerdict.of(text);
    // JSqlParser knows no lock after a parenthesised query, but that is no typo.
    if (!verdict.isUnderstood() && text.endsWith("FOR UPDATE ")) {
      throw Refusals.locking(tokens, standIn.tokenAt(text.length()));
    }
    Refusals.requireRead(tokens, standIn, verdict);
  }
}
