package dev.readproof.layers.ast.syntax;

import dev.readproof.error.Refusal;
import dev.readproof.sql.Keywords;
import dev.readproof.sql.Lexer;
import dev.readproof.sql.SqlErrors;
import dev.readproof.sql.Token;
import java.util.List;
import java.util.Locale;

/** SQL that is one reading statement. The functions that it may call are yet to be judged. */
public final class Read {
  private static final String READS = "Send one SELECT, VALUES, TABLE, SHOW or EXPLAIN of a read.";

  private final Tokens tokens;
  private final QueryLevels levels;

  private Read(Tokens tokens) {
    this.tokens = tokens;
    this.levels = new QueryLevels(tokens);
  }

  /** Throws a Refusal unless the SQL is one read. */
  public static Read of(String sql) {
    Read read = new Read(new Tokens(sql, oneStatement(sql)));
    read.checkTop();
    for (int i = 0; i < read.tokens.size(); i++) {
      read.checkNested(i);
    }
    return read;
  }

  public Tokens tokens() {
    return tokens;
  }

  public Names names() {
    return levels.names;
  }

  /** PostgreSQL ignores empty statements, before and after. */
  private static List<Token> oneStatement(String sql) {
    List<Token> all = Lexer.tokens(sql);
    int start = skip(all, 0, true);
    int end = skip(all, start, false);
    int next = skip(all, end, true);
    if (next < all.size()) {
      String message = "The SQL holds more than one statement.";
      throw SqlErrors.at(sql, all.get(next).start(), "multiple-statements", message)
          .withHint("Send one statement in each call.");
    }
    return all.subList(start, end);
  }

  private static int skip(List<Token> all, int start, boolean semicolons) {
    int i = start;
    while (i < all.size() && all.get(i).is(";") == semicolons) {
      i++;
    }
    return i;
  }

  private void checkTop() {
    Cursor in = new Cursor(tokens, 0, tokens.size());
    StandIn out = new StandIn();
    if (in.is("show")) {
      out.add("SHOW x", in.step());
      do {
        in.require(in.peek().isWordOrName() || in.is("."));
        in.step();
      } while (!in.done());
    } else {
      skipExplain(in);
      if (Keywords.COMMANDS.contains(in.peek().syntax())) {
        throw notARead(in.at);
      }
      new Clauses(in, out, levels).write();
    }
    decide(out, false);
  }

  private void skipExplain(Cursor in) {
    if (in.take("explain") && !in.stepIf(in.is("(") && !levels.isStatement(in.at))) {
      in.stepIf(in.is("analyze") || in.is("analyse"));
      in.take("verbose");
    }
  }

  /** Outer levels come first, and each marks the joins and CTE bodies that it holds. */
  private void checkNested(int index) {
    levels.checkNotStray(index);
    if (!levels.isStatement(index) && !levels.isJoin(index)) {
      return;
    }
    Cursor in = levels.inside(index);
    StandIn out = new StandIn();
    if (levels.isStatement(index)) {
      new Clauses(in, out, levels).write();
    } else {
      out.add("SELECT x", index);
      new FromClause(in, out, levels).write();
      in.require(in.done());
    }
    decide(out, true);
  }

  private void decide(StandIn standIn, boolean nested) {
    String text = standIn.text();
    StatementKindCheck.Verdict verdict = StatementKindCheck.judge(text);
    if (verdict.finding() == StatementKindCheck.Finding.READ) {
      return;
    }
    // A stand-in ends with the phrase that makes it no read.
    int last = standIn.tokenAt(text.length());
    throw switch (verdict.finding()) {
      case WRITE -> nested ? writingCte(last) : notARead(last);
      case INTO ->
          tokens
              .refusal(last, "select-into", "SELECT ... INTO creates a table.")
              .withHint("Leave out the INTO clause.");
      case LOCK ->
          tokens
              .refusal(last, "locking-clause", "FOR UPDATE and FOR SHARE lock the rows they read.")
              .withHint("Leave out the locking clause.");
      default -> tokens.unexpected(standIn.tokenAt(verdict.offset()));
    };
  }

  private Refusal notARead(int verb) {
    return tokens.refusal(verb, "not-a-read", keyword(verb) + " is not a read.").withHint(READS);
  }

  private Refusal writingCte(int verb) {
    return tokens
        .refusal(verb, "writing-cte", keyword(verb) + " writes, inside a query too.")
        .withHint("Use only SELECT, VALUES or TABLE in a WITH clause.");
  }

  private String keyword(int index) {
    return tokens.get(index).text().toUpperCase(Locale.ROOT);
  }
}
