package dev.readproof.layers.ast.syntax;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NamesTest {
  /** JSqlParser has no IS JSON, so both ways of reading must give the same names. */
  @ParameterizedTest
  @ValueSource(strings = {"IS NULL", "IS JSON"})
  void areTheSameWholeAndLevelByLevel(String test) {
    Read read =
        Read.of(
            """
            WITH RECURSIVE c (a) AS (SELECT 1)
            SELECT a %s AS one, b two, *
            FROM s.t u (a), v, LATERAL f(1) g (a, b int), s.h(), (SELECT 1) q, (VALUES (1)) w
            WHERE EXISTS (TABLE c)"""
                .formatted(test));
    Names names = read.names();
    assertThat(read.isJudgedWhole()).isEqualTo(test.equals("IS NULL"));
    assertThat(names.labels()).containsExactly("one", "two");
    assertThat(names.relations())
        .map(it -> it.schema() + "." + it.name() + " " + it.alias().text())
        .containsExactly("s.t u", "null.v v", "null.c c");
    assertThat(IntStream.range(0, read.tokens().size()).filter(names::isDeclaration))
        .map(i -> read.tokens().get(i).text())
        .containsExactly("c", "u", "g", "q", "w");
    assertThat(names.mayCallOnScalar("g", "int")).isTrue();
    assertThat(names.mayCallOnScalar("h", "a")).isTrue();
    assertThat(names.mayCallOnScalar("g", "b")).isFalse();
    assertThat(names.mayCallOnScalar("u", "z")).isFalse();
  }

  @Test
  void findsTablesInFormsThatJSqlParserLacks() {
    Read read = Read.of("SELECT FROM ONLY (s.a), b *, (c TABLESAMPLE system (1) JOIN d ON true)");
    assertThat(read.names().relations()).map(it -> it.name()).containsExactly("a", "b", "c", "d");
  }

  @Test
  void aRememberedVerdictTakesTheNamesOfItsOwnQuery() {
    assertThat(Read.of("TABLE a").names().relations().get(0).name()).isEqualTo("a");
    assertThat(Read.of("TABLE b").names().relations().get(0).name()).isEqualTo("b");
    assertThat(Read.of("EXPLAIN TABLE c").names().relations().get(0).name()).isEqualTo("c");
  }
}
