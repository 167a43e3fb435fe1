package dev.readproof.layers.ast.syntax;

import dev.readproof.error.Refusal;
import dev.readproof.sql.SqlErrors;
import dev.readproof.sql.Token;
import dev.readproof.sql.Token.Kind;
import java.util.List;

/** The tokens of a text, with its brackets paired. */
public final class Tokens {
  private final String sql;
  private final Token[] tokens;
  private final Token end;
  private final int[] closers;
  private final int[] parents;

  /** Throws a Refusal if the brackets do not pair. */
  public Tokens(String sql, List<Token> list) {
    this.sql = sql;
    tokens = list.toArray(new Token[0]);
    end = new Token(Kind.END, "", sql.length(), sql.length());
    closers = new int[tokens.length];
    parents = new int[tokens.length];
    int open = -1;
    for (int i = 0; i < tokens.length; i++) {
      parents[i] = open;
      closers[i] = i;
      if (tokens[i].opens()) {
        open = i;
      } else if (tokens[i].closes()) {
        if (!get(open).is(tokens[i].is(")") ? "(" : "[")) {
          throw unexpected(i);
        }
        closers[open] = i;
        open = parents[open];
      }
    }
    if (open != -1) {
      throw SqlErrors.syntax(sql, tokens[open].start(), "this bracket is never closed");
    }
  }

  public int size() {
    return tokens.length;
  }

  /** The token at an index, or an END token outside the text. */
  public Token get(int index) {
    return index >= 0 && index < tokens.length ? tokens[index] : end;
  }

  /** The index after a token, or after all that it brackets. */
  public int after(int index) {
    return closers[index] + 1;
  }

  /** The index of the bracket that holds a token, or -1. */
  public int parent(int index) {
    return parents[index];
  }

  /** Whether the token is {@code N'a'}, which PostgreSQL reads as {@code NCHAR 'a'}. */
  public boolean isNationalString(int index) {
    Token token = get(index);
    return token.kind() == Kind.STRING && "nN".indexOf(sql.charAt(token.start())) != -1;
  }

  Refusal unexpected(int index) {
    return SqlErrors.unexpected(sql, get(index));
  }

  public Refusal refusal(int index, String rule, String message) {
    return SqlErrors.at(sql, get(index).start(), rule, message);
  }
}
