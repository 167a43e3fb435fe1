package dev.readproof.layers.ast.syntax;

import static org.assertj.core.api.Assertions.assertThat;

import dev.readproof.sql.Lexer;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WholeStatementTest {
  /** The indexes in names are left out here. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          SELECT "a" /* ; */ FROM t WHERE b @> E'\\''   | select x from x where x + 1
          $$'$$, $1, 1e3, user, NULL, TRUE, FALSE      | 1 , 1 , 1 , 1 , null , true , false
          a OPERATOR(s.~) b != c * d                   | x + x <> x * x
          operator(s.a), operator(s.+ a), f(s.+)       | x ( x . x ) , x ( x . + x ) , x ( x . + )
          TABLE t UNION SELECT FROM u                  | select * from x union select 1 from x
          left(a) LEFT JOIN (b) "join" t.join          | x ( x ) left join ( x ) x x . x
          by, ORDER BY, first, NULLS FIRST             | x , order by , x , nulls first
          values, VALUES (1), "values" (1)             | x , values ( 1 ) , x ( 1 )
          preceding, 2 PRECEDING, a BETWEEN b          | x , 1 preceding , x between x
          escape, ESCAPE 'a'                           | x , escape 1
          update, UPDATE t SET a, set                  | x , update x set x , x
          AS MATERIALIZED (a), AS NOT MATERIALIZED (a) | as materialized ( x ) , as not materialized ( x )
          AS materialized, materialized (a), AS b (a)  | as x , x ( x ) , as x ( x )
          a::double precision, double precision        | x :: x , x x
          AS character varying, a::time with time zone | as x , x :: x
          date 'a', timestamp without time zone 'a'    | 1 , 1
          a with time zone, time with time             | x with time zone , x with x
          interval '1' day, 'a' day, interval a day    | 1 , 1 x , x x x
          """)
  void keepsOnlyKeywordsAndPlainSymbols(String sql, String expected) {
    String standIn = WholeStatement.write(new Tokens(sql, Lexer.tokens(sql)), 0).text();
    assertThat(standIn.replaceAll("x\\d+", "x")).isEqualToNormalizingWhitespace(expected);
  }
}
