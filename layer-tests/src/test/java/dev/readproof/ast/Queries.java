package dev.readproof.ast;

import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;

/**
 * Generates SQL. In a template, {@code @} is the place to fill and {@code ~} is white space or a
 * comment.
 */
final class Queries {
  static final Arbitrary<String> BLANKS =
      Arbitraries.of(
          " ", "\n", "\r", "\t\f", "/**/", "/*'/*\"*/$$*/", "--'\n", "--/*\r", "/*--*/", "--;\n");

  /** Each holds what would end it, or start something else, if it were misread. */
  static final Arbitrary<String> STRINGS =
      Arbitraries.of(
          "'a'",
          "'\\'",
          "E'\\''",
          "E'a''\\''",
          "E'a'\n'\\''",
          "'a'--'\n'b'",
          "$$'$$",
          "'--'",
          "$a$ $$ ; $a$",
          "'/*'",
          "U&'\\0027'",
          "U&'\\' UESCAPE '!'",
          "N'\\'",
          "'\"'",
          "'é😀'");

  private static final Arbitrary<String> EXPRESSIONS =
      Arbitraries.of(
          "(~@~)",
          "1~+~@",
          "coalesce(NULL,~@)",
          "CASE~WHEN~true~THEN~@~END",
          "(ARRAY[~@~])[1]",
          "(ARRAY[1])[~@~]",
          "CAST(~@~AS~int)",
          "(SELECT~@)",
          "(VALUES~(~@~))",
          "-~-~@",
          "num_nulls(VARIADIC~ARRAY[~@~])",
          "length(substring('abc'~FOR~@))",
          "(ROW(~@~)).f1",
          "(SELECT~count(*)~FILTER~(WHERE~@~>~0)~FROM~t~x~WHERE~x.a~=~x.a)::int",
          "length(xmlelement(NAME~a,~xmlattributes(~@~AS~b))::text)",
          "extract(day~FROM~make_interval(days~=>~@))::int",
          "(1~IN~(0,~@))::int",
          "(WITH~w~AS~(SELECT~@)~TABLE~w)",
          "1~OPERATOR(pg_catalog.*)~@");

  private static final Arbitrary<String> STATEMENTS =
      Arbitraries.of(
          "SELECT~?,~@",
          "SELECT~?~AS~into,~@~AS~as~FROM~t",
          "VALUES~(?,~@)",
          "SELECT~?~FROM~t~WHERE~@~>~0",
          "SELECT~?~FROM~t~GROUP~BY~a~+~@",
          "SELECT~?~LIMIT~@",
          "SELECT~?~FROM~t~ORDER~BY~a~+~@~DESC",
          "SELECT~?~OFFSET~@",
          "SELECT~?~HAVING~@~>~0",
          "SELECT~?~FETCH~FIRST~(~@~)~ROWS~ONLY",
          "SELECT~DISTINCT~ON~(a~+~@)~?~FROM~t",
          "SELECT~?~FROM~t~JOIN~(t~u~JOIN~t~v~ON~@~>~0)~ON~true",
          "EXPLAIN~ANALYZE~SELECT~?,~@",
          "SELECT~?~FROM~t,~LATERAL~generate_series(1,~@)~g",
          "SELECT~?~FROM~ROWS~FROM~(abs(~@~))~r",
          "SELECT~?~FROM~t~TABLESAMPLE~system~(~@~)",
          "(SELECT~?,~1)~UNION~ALL~(SELECT~'',~@);",
          "SELECT~?,~rank()~OVER~w~FROM~t~WINDOW~w~AS~(PARTITION~BY~a~+~@)",
          "WITH~w~AS~MATERIALIZED~(SELECT~?,~@)~TABLE~w");

  /** Each yields the integer 1, and advances the sequence or locks a row. */
  static final Arbitrary<String> EFFECTS =
      Arbitraries.of(
          "bump(1)",
          "BuMp~(~1~)",
          "\"public\"~.~\"bump\"(1)",
          "U&\"b\\0075mp\"(1)",
          "(1)~.~bump",
          "U&\"b*0075mp\"~UESCAPE~'*'~(1)",
          "(SELECT~g~.~bump~FROM~abs(1)~g)",
          "(###~1)",
          "sign(TREAT('s'::regclass~AS~nextval))::int",
          "wrapper()",
          "(TABLE~bumping)",
          "(SELECT~a~FROM~t~FOR~UPDATE)",
          "((TABLE~t)~FOR~KEY~SHARE)",
          "(SELECT~bumps(1))");

  /** PostgreSQL's parser takes each of these at any depth, though it would not run them there. */
  static final Arbitrary<String> WRITES =
      Arbitraries.of(
          "(WITH~d~AS~(DELETE~FROM~t~RETURNING~a)~TABLE~d)",
          "(WITH~d~AS~MATERIALIZED~(UPDATE~t~SET~a~=~1)~SELECT~1)",
          "(WITH~d~AS~(WITH~e~AS~(SELECT~1)~INSERT~INTO~t~VALUES~(1))~SELECT~1)",
          "(WITH~d~AS~(MERGE~INTO~t~USING~u~ON~true~WHEN~MATCHED~THEN~DELETE)~SELECT~1)",
          "(SELECT~1~INTO~u)",
          "(SELECT~1~UNION~SELECT~a~INTO~TEMP~u~FROM~t)");

  static final Arbitrary<String> HARMLESS =
      Arbitraries.of(
          "1", "length('bump(1)')", "(SELECT~bump.bump~FROM~t~bump~(bump))", "(SELECT~1~AS~for)");

  private Queries() {}

  /** A statement that evaluates one of {@code values}, nested in up to three expressions. */
  static Arbitrary<String> around(Arbitrary<String> values) {
    return Combinators.combine(
            STATEMENTS, EXPRESSIONS.list().ofMaxSize(3), values, STRINGS, BLANKS.list().ofSize(7))
        .as(
            (statement, expressions, value, string, blanks) -> {
              String sql = statement;
              for (String expression : expressions) {
                sql = sql.replace("@", expression);
              }
              return spaced(sql.replace("@", value), blanks).replace("?", string);
            });
  }

  /** Text that is mostly no valid SQL: quotes and comment marks thrown in around an effect. */
  static Arbitrary<String> scrambled() {
    Arbitrary<String> pieces =
        Arbitraries.of(
            "'",
            "'",
            "''",
            "E'",
            "\\",
            "\\'",
            "$$",
            "$a$",
            "\"",
            "--",
            "/*",
            "*/",
            "\n",
            "\r",
            " ",
            ";",
            ",",
            "U&",
            "a",
            "1",
            ".",
            " AS ",
            "B'",
            ", bump(1)",
            ", bump(1) ",
            " INTO u ",
            ";DELETE FROM t;",
            " FROM t FOR UPDATE ",
            ";SELECT 1");
    return Combinators.combine(
            Arbitraries.of("", "'", "E'", "$$", "1 \"", "1 /*", "1 --", "U&'"),
            pieces.list().ofMaxSize(6),
            Arbitraries.of("", "'", "$$", "\"", "*/", " --'"))
        .as((start, middle, end) -> "SELECT " + start + String.join("", middle) + end);
  }

  /** A comment straight after an operator would otherwise take its last character. */
  private static String spaced(String template, List<String> blanks) {
    StringBuilder sql = new StringBuilder();
    String[] parts = template.split("~", -1);
    for (int i = 0; i < parts.length; i++) {
      sql.append(parts[i]).append(parts[i].endsWith("-") ? " " : "");
      sql.append(blanks.get(i % blanks.size()));
    }
    return sql.toString();
  }
}
