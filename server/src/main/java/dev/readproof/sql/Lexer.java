package dev.readproof.sql;

import dev.readproof.error.Refusal;
import dev.readproof.sql.Token.Kind;
import java.util.ArrayList;
import java.util.List;

/**
 * Splits SQL into tokens as PostgreSQL 13 to 19 do with {@code standard_conforming_strings} on.
 * Comments are dropped. Time is linear in the length of the text.
 */
public final class Lexer {
  private static final String SQL_OPERATOR_CHARACTERS = "+-*/<>=";
  private static final String OPERATOR_CHARACTERS = SQL_OPERATOR_CHARACTERS + "~!@#%^&|`?";

  private final SqlCharacters source;
  private final List<Token> tokens;
  private int at;
  private boolean nameFollows;

  private Lexer(String sql, List<Token> tokens) {
    this.source = new SqlCharacters(sql);
    this.tokens = tokens;
  }

  /** The tokens of {@code sql}. Throws a Refusal if it does not lex. */
  public static List<Token> tokens(String sql) {
    List<Token> tokens = new ArrayList<>();
    scan(sql, tokens);
    return tokens;
  }

  /** As {@link #tokens}, but none if it does not lex. For advice, never for a verdict. */
  public static List<Token> readableTokens(String sql) {
    try {
      return tokens(sql);
    } catch (Refusal unreadable) {
      return List.of();
    }
  }

  /** As {@link #tokens}, but what came before a Refusal is left in {@code tokens}. */
  public static void scan(String sql, List<Token> tokens) {
    Lexer lexer = new Lexer(sql, tokens);
    while (lexer.skipBlank()) {
      lexer.token();
    }
  }

  private boolean skipBlank() {
    at = source.blankEnd(at);
    return source.at(at) != 0;
  }

  private void token() {
    char first = source.at(at);
    char second = source.at(at + 1);
    if (first == '\'') {
      add(Kind.STRING, "", source.stringEnd(at, at));
    } else if (second == '\'' && "eEbBxXnN".indexOf(first) != -1) {
      add(Kind.STRING, "", source.stringEnd(at, at + 1));
    } else if (UnicodeQuote.startsAt(source, at)) {
      Token token = UnicodeQuote.read(source, at);
      add(token.kind(), token.text(), token.end());
    } else if (SqlCharacters.startsWord(first)) {
      word();
    } else if (first == '"') {
      int end = source.quotedNameEnd(at);
      add(Kind.NAME, source.sql.substring(at + 1, end - 1).replace("\"\"", "\""), end);
    } else if (SqlCharacters.isDigit(first) || (first == '.' && SqlCharacters.isDigit(second))) {
      add(Kind.NUMBER, "", source.numberEnd(at));
    } else if (first == '$' && SqlCharacters.isDigit(second)) {
      add(Kind.PARAMETER, "", source.parameterEnd(at));
    } else if (first == '$') {
      add(Kind.STRING, "", source.dollarStringEnd(at));
    } else if (OPERATOR_CHARACTERS.indexOf(first) != -1) {
      operators();
    } else if ("()[],;:.".indexOf(first) != -1) {
      boolean pair = (first == ':' && second == '=') || (first == second && isDoubled(first));
      addSymbol(Kind.PUNCTUATION, pair ? at + 2 : at + 1);
    } else {
      throw SqlErrors.unexpected(source.sql, new Token(Kind.PUNCTUATION, "", at, at + 1));
    }
  }

  private static boolean isDoubled(char c) {
    return c == ':' || c == '.';
  }

  private void word() {
    int end = at;
    while (SqlCharacters.continuesWord(source.at(end))) {
      end++;
    }
    add(nameFollows ? Kind.NAME : Kind.WORD, SqlText.folded(source.sql.substring(at, end)), end);
  }

  /** In {@code a<-1} the sign is a token of its own, but in {@code a@-1} it is not. */
  private void operators() {
    int end = at;
    boolean keepsSigns = false;
    while (OPERATOR_CHARACTERS.indexOf(source.at(end)) != -1 && !source.startsComment(end)) {
      keepsSigns |= SQL_OPERATOR_CHARACTERS.indexOf(source.at(end)) == -1;
      end++;
    }
    int signs = end;
    while (!keepsSigns && signs > at + 1 && "+-".indexOf(source.at(signs - 1)) != -1) {
      signs--;
    }
    for (int next = signs; next <= end; next++) {
      addSymbol(Kind.OPERATOR, next);
    }
  }

  private void addSymbol(Kind kind, int end) {
    String symbol = source.sql.substring(at, end);
    add(kind, symbol.equals("!=") ? "<>" : symbol, end);
  }

  private void add(Kind kind, String text, int end) {
    Token token = new Token(kind, text, at, end);
    tokens.add(token);
    nameFollows = token.is(".") || token.is("as");
    at = end;
  }
}
