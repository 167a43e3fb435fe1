package dev.readproof.sql;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.readproof.error.Refusal;
import dev.readproof.sql.Token.Kind;
import java.util.List;
import org.junit.jupiter.api.Test;

class LexerTest {
  /** The text has · between each two tokens. */
  private static void assertSplits(String... texts) {
    for (String marked : texts) {
      String sql = marked.replace("·", "");
      String split =
          Lexer.tokens(sql).stream()
              .map(token -> sql.substring(token.start(), token.end()))
              .collect(joining("·"));
      assertThat(split).isEqualTo(marked.replaceAll("·\\s+", "·"));
    }
  }

  private static void assertOne(Kind kind, String... texts) {
    for (String sql : texts) {
      assertThat(Lexer.tokens(sql)).as(sql).containsExactly(new Token(kind, "", 0, sql.length()));
    }
  }

  /** The text has » at the position to report. */
  private static void assertRefused(String... texts) {
    for (String marked : texts) {
      Refusal refusal =
          assertThrows(Refusal.class, () -> Lexer.tokens(marked.replace("»", "")), marked);
      assertThat(refusal.position()).as(marked).isEqualTo(marked.indexOf('»') + 1);
    }
  }

  private static List<String> texts(String sql) {
    return Lexer.tokens(sql).stream().map(Token::text).toList();
  }

  @Test
  void dropsComments() {
    assertThat(texts("a/* /* */ ' */b--'\rc--\nd/**//***/ /*/**/*/\t\f\u000Be--"))
        .containsExactly("a", "b", "c", "d", "e");
    assertThat(texts("a+--\n+/**/+/*/ */b")).containsExactly("a", "+", "+", "+", "b");
    assertRefused("a »/* /* */", "»/*/", "»/* *");
  }

  @Test
  void readsEveryStringForm() {
    assertOne(Kind.STRING, "''", "'a''b'", "'\\'", "E'\\''", "e'\\\\'", "E'a''\\''", "N'\\'");
    assertOne(Kind.STRING, "B'1'", "x'f'", "U&'\\'", "u&'a' UESCAPE '!'", "'😀'");
    assertOne(Kind.STRING, "$$'$$", "$a1$ $$ $A1$ $a1$", "$é$--$é$", "$$$$");
    assertSplits("B'1'·'0'", "x'1'·'0'", "a$$b$$", "$$a$$·b", "q·'['", "ee·'\\'·a", "u·&·a");
    assertSplits("a·&·'b'", "U&'a'· uescaped", "U&'a'· uescapx· '!'");
    assertRefused("a »'b", "»E'\\'", "»$a$ $$", "»$a b$a", "»$", "»E'\\");
  }

  @Test
  void continuesAStringOnALaterLine() {
    assertOne(Kind.STRING, "'a'\n'b'", "'a'\r'b'", "E'a' --'\n --\n '\\''", "'a'\n''");
    assertSplits("'a'· 'b'", "'a'·\nb");
    assertThat(Lexer.tokens("E'a' /* */\n'\\' b")).hasSize(3);
  }

  @Test
  void readsNamesAsTheServerDoes() {
    assertThat(texts("AZaz_09$ É\u0080 \"A\"\"b\" \"\"\"\" _@["))
        .containsExactly("azaz_09$", "É\u0080", "A\"b", "\"", "_", "@", "[");
    assertThat(texts("U&\"\\0061\\\\\\+01F600\"\"\" u&\"\\D83D\\de00\""))
        .containsExactly("a\\😀\"", "😀");
    assertThat(texts("U&\"!0061\\!!\" /**/ UeScApE /**/ '!' U&\"*0062\"uescape E'*' c"))
        .containsExactly("a\\!", "b", "c");
    assertThat(texts("U&\"!0061\" UESCAPE $x$!$x$")).containsExactly("a");
    assertRefused("a »\"b", "»\"\"", "»U&\"\\006\"", "»U&\"\\0000\"", "»U&\"\\+110000\"");
    assertRefused("»U&\"\\g061\"", "»U&\"\\００６１\"", "U&\"a\" UESCAPE »a", "U&\"a\" UESCAPE »'a'");
    assertRefused("U&\"a\" UESCAPE »'!!'", "U&\"a\" UESCAPE »E'\\041'");
  }

  @Test
  void takesNoWordAfterAsOrADotForAKeyword() {
    assertThat(Lexer.tokens("as as into . into \"into\"").stream().map(Token::syntax))
        .containsExactly("as", "", "into", ".", "", "");
  }

  @Test
  void readsNumbers() {
    assertOne(Kind.NUMBER, "0", "9.", ".5", "1.5e-3", "1E+3", "1.e3", "1e33", "1_000.0_1e1_0");
    assertOne(Kind.NUMBER, "0xFf", "0X_1", "0o17", "0O1", "0b10", "0B1");
    assertOne(Kind.PARAMETER, "$1", "$90");
    assertSplits("1·..·2", "1.2·.3", "$1·.·a", "1·-·1");
    assertRefused("»1into", "»1.into", "»1e", "»1e+", "»0x", "»0b2", "»0o8", "»1x1", "»1_", "»$1a");
  }

  @Test
  void splitsOperatorsAndPunctuation() {
    assertSplits("a·<·-·1", "a·@-·1", "<=·+·-·+·a", "+·-", "-·a", "*/", "<->", "?-|", "=>·-·1");
    assertSplits("a·::·b·:=·c·:·d", "::·=", "(·(·)·)·[·]·,·,·;·;·.", ",·=");
    assertThat(texts("!= !=-")).containsExactly("<>", "!=-");
    assertRefused("a »{fn b}", "»\\d");
  }

  @Test
  void refusesWhatWouldNotArriveAsItIs() {
    assertRefused("'a»\0'", "a »\uD83D b", "'»\uDE00'", "»\uD83D");
  }
}
