package dev.readproof.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.readproof.sql.QualifiedName.Part;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class QualifiedNameTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ' Public . Shop '  | Public/Shop
          "a.b" . "c""d"     | a.b/c"d
          U&"\\0041.b".c      | A.b/c
          odd schema.élèves  | odd schema/élèves
          say "hi";--        | say "hi";--
          "a.b               | "a/b
          a..b.              | a//b/
          ''                 | ''
          """)
  void splitsAtTheDotsOutsideQuotes(String typed, String texts) {
    assertThat(String.join("/", QualifiedName.parse(typed).texts())).isEqualTo(texts);
  }

  @Test
  void saysHowSqlWouldReadEachPart() {
    assertThat(QualifiedName.parse("App.\"Tidy\".two words.f--x.\"\".7").parts())
        .containsExactly(
            new Part("App", false, "app"),
            new Part("Tidy", true, "Tidy"),
            new Part("two words", false, null),
            new Part("f--x", false, null),
            new Part("\"\"", false, null),
            new Part("7", false, null));
  }
}
