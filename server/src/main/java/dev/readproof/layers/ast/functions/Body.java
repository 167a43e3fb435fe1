package dev.readproof.layers.ast.functions;

import dev.readproof.error.Refusal;
import dev.readproof.layers.ast.functions.Facts.Function;
import dev.readproof.layers.ast.syntax.Tokens;
import dev.readproof.sql.Keywords;
import dev.readproof.sql.Lexer;
import dev.readproof.sql.Token;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the text of a function in SQL or PL/pgSQL shows.
 *
 * @param effect what it does beyond reading, if anything
 */
record Body(List<NameUse> uses, boolean hasCast, @Nullable String effect) {
  static final String WRITES = "changes or locks data";

  private static final Set<String> BEFORE_STATEMENT = Keywords.words("; begin then else loop");
  private static final Set<String> AFTER_VALUE =
      Keywords.words("when else end is in not or like ilike");
  private static final Set<String> NO_COMMANDS =
      Keywords.words("begin close declare end execute fetch move");
  private static final Set<String> WRITE_PAIRS =
      Set.of(
          "insert into",
          "merge into",
          "delete from",
          "for update",
          "for share",
          "key update",
          "key share");

  static boolean isReadable(Function function) {
    return function.language().equals("sql") || function.language().equals("plpgsql");
  }

  static Body of(Function function) {
    Tokens tokens;
    try {
      tokens = new Tokens(function.source(), Lexer.tokens(function.source()));
    } catch (Refusal e) {
      return new Body(List.of(), false, "has a body that cannot be read");
    }
    Uses uses = new Uses(tokens, null);
    return new Body(uses.all, uses.hasCast, effect(function, tokens));
  }

  private static @Nullable String effect(Function function, Tokens tokens) {
    boolean plainSql = function.language().equals("sql");
    BitSet declarations = plainSql ? new BitSet() : Declarations.in(tokens);
    for (int i = 0; i < tokens.size(); i++) {
      Token token = tokens.get(i);
      if (token.is("execute") && !KnownFunctions.isHarmless(function)) {
        return KnownFunctions.RUNS_SQL_TEXT;
      }
      // PostgreSQL refuses writes in a function that is not VOLATILE, unless it inlines the body.
      if ((function.isVolatile() || plainSql) && writes(tokens, i)) {
        return WRITES;
      }
      if (function.isVolatile()
          && (token.is("explain")
              || (plainSql && token.is("into"))
              || (!declarations.get(i) && command(tokens, i, plainSql)))) {
        return WRITES;
      }
    }
    return null;
  }

  private static boolean writes(Tokens tokens, int i) {
    Token next = tokens.get(i + 1);
    return WRITE_PAIRS.contains(tokens.get(i).syntax() + " " + next.syntax())
        || (tokens.get(i).is("update") && (next.is("only") || Keywords.isName(next)));
  }

  /** A variable or a column may have a command's name, as in {@code THEN comment ELSE}. */
  private static boolean command(Tokens tokens, int i, boolean plainSql) {
    String word = tokens.get(i).syntax();
    Token next = tokens.get(i + 1);
    boolean value =
        next.kind() == Token.Kind.OPERATOR
            || (next.kind() == Token.Kind.PUNCTUATION && !next.is(";") && !next.is("("))
            || AFTER_VALUE.contains(next.syntax());
    Token before = tokens.get(i - 1);
    return (plainSql ? i == 0 || before.is(";") : BEFORE_STATEMENT.contains(before.syntax()))
        && Keywords.COMMANDS.contains(word)
        && (plainSql || !NO_COMMANDS.contains(word))
        && !value;
  }
}
