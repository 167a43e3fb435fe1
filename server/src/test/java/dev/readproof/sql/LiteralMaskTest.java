package dev.readproof.sql;

import static dev.readproof.sql.LiteralMask.mask;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class LiteralMaskTest {
  @Test
  void masksValuesAndDropsComments() {
    assertThat(
            mask(" SELECT \"A\",'a'\n'b', E'\\'', $x$y$x$/* c */AS z, -1.5, $1 -- d\n,TRUE,false"))
        .isEqualTo("SELECT \"A\",?, ?, ? AS z, -?, $1 ,?,?");
    assertThat(mask("U&'!0061' UESCAPE '!'::text")).isEqualTo("?::text");
  }

  @Test
  void showsAllOfAQueryThatRan() {
    assertThat(mask("SELECT 'a'b FROM t", true)).isEqualTo("SELECT ?b FROM t");
  }

  @Test
  void leaksNothingAfterAStrayQuote() {
    assertThat(mask("SELECT a = 'O'Brien'")).isEqualTo("SELECT a = ...");
    assertThat(mask("SELECT a IN ('O'Brien', 'O'Neil')")).isEqualTo("SELECT a IN ( ...");
    assertThat(mask("SELECT a = 'Ann, b = ' Bob '")).isEqualTo("SELECT a = ...");
    assertThat(mask("SELECT \"a = 'Ann\" Lee'")).isEqualTo("SELECT ...");
    assertThat(mask("SELECT a = 'James' and Jones' notes'")).isEqualTo("SELECT a = ...");
    assertThat(mask("SELECT a = ‘Ann Lee’")).isEqualTo("SELECT a = ...");
    assertThat(mask("SELECT a = `Ann`")).isEqualTo("SELECT a = ...");
    assertThat(mask("SELECT a = 'Ann’s' FROM t")).isEqualTo("SELECT a = ? FROM t");
    assertThat(mask("SELECT 123abc")).isEqualTo("SELECT ...");
    assertThat(mask("'\0")).isEqualTo("...");
  }
}
