package dev.readproof.layers.ast.functions;

import dev.readproof.layers.ast.facts.FunctionFacts.Parameter;
import dev.readproof.layers.ast.syntax.Read;
import dev.readproof.layers.ast.syntax.Tokens;
import dev.readproof.sql.Keywords;
import dev.readproof.sql.Token;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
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

  /** Other forms, such as those with escapes or on several lines, are not worked out. */
  private static final Pattern STRING =
      Pattern.compile("'((?:[^']++|'')*+)'|(\\$[^$]*+\\$)(.*)\\2", Pattern.DOTALL);

  private static final Set<String> KEEP_A_LITERAL = Keywords.words("text regproc regprocedure");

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

  /** The text of some tokens if they are a string literal or a bound value, and "" for NULL. */
  @Nullable String literal(int start, int end) {
    boolean cast =
        end == start + 3
            && tokens.get(start + 1).is("::")
            && KEEP_A_LITERAL.contains(tokens.get(start + 2).syntax());
    if (end != start + 1 && !cast) {
      return null;
    }
    if (tokens.get(start).kind() == Token.Kind.PARAMETER) {
      return boundValue(start);
    }
    Matcher string = STRING.matcher(written(start));
    if (!string.matches()) {
      return tokens.get(start).is("null") ? "" : null;
    }
    return string.group(1) == null ? string.group(3) : string.group(1).replace("''", "'");
  }

  /** Another use of the parameter could give it a type that changes the text, as name cuts it. */
  private @Nullable String boundValue(int index) {
    int place = placeOfParameter(index);
    if (place < 0 || place >= values.size()) {
      return null;
    }
    for (int i = 0; i < tokens.size(); i++) {
      boolean other = i != index && tokens.get(i).kind() == Token.Kind.PARAMETER;
      // Some versions let a number that is too large wrap around.
      if (other && (placeOfParameter(i) == place || placeOfParameter(i) < 0)) {
        return null;
      }
    }
    return values.get(place);
  }
}
