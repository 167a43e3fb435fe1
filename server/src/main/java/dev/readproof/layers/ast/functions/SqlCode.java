package dev.readproof.layers.ast.functions;

import dev.readproof.layers.ast.facts.FunctionFacts.Parameter;
import dev.readproof.layers.ast.syntax.Read;
import dev.readproof.layers.ast.syntax.Tokens;
import dev.readproof.sql.Token;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * SQL whose names are to be followed: a read, or a function's body.
 *
 * @param values what a read binds to {@code $1}, {@code $2} and so on
 * @param parameters those of the function whose body this is
 * @param declarations the indexes of the tokens in PL/pgSQL's DECLARE sections
 */
record SqlCode(
    String sql,
    Tokens tokens,
    Uses uses,
    Kind kind,
    List<@Nullable String> values,
    List<Parameter> parameters,
    BitSet declarations) {

  enum Kind {
    READ,
    SQL_BODY,
    PLPGSQL_BODY
  }

  /** Throws a Refusal unless the SQL is one read. */
  static SqlCode ofRead(String sql, List<@Nullable String> values) {
    Read read = Read.of(sql);
    Uses uses = new Uses(read.tokens(), read.names());
    return new SqlCode(sql, read.tokens(), uses, Kind.READ, values, List.of(), new BitSet());
  }

  /** Counted from 0, for a token such as {@code $1}. Negative if no parameter has that number. */
  int placeOfParameter(int index) {
    String number = written(index).replace("_", "").replaceFirst("\\$0*", "");
    return number.matches("\\d{1,5}") ? Integer.parseInt(number) - 1 : -1;
  }

  /** The token as it is written. */
  String written(int index) {
    Token token = tokens.get(index);
    return sql.substring(token.start(), token.end());
  }
}
