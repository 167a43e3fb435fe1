package dev.readproof.sql;

import static dev.readproof.sql.NameEncoding.OTHER;
import static dev.readproof.sql.NameEncoding.SINGLE_BYTE;
import static dev.readproof.sql.NameEncoding.UTF8;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class NameEncodingTest {
  @Test
  void cutsAt63BytesBetweenCharacters() {
    assertThat(UTF8.key("É")).isEqualTo("É");
    assertThat(UTF8.key("a".repeat(64))).isEqualTo("a".repeat(63));
    assertThat(UTF8.key("\u0080".repeat(40))).isEqualTo("\u0080".repeat(31));
    assertThat(UTF8.key("\u0800".repeat(22))).isEqualTo("\u0800".repeat(21));
    assertThat(UTF8.key("\uFFFF".repeat(22))).isEqualTo("\uFFFF".repeat(21));
    assertThat(UTF8.key("😀".repeat(16))).isEqualTo("😀".repeat(15));
  }

  @Test
  void otherEncodingsTakeAllForeignLettersForOne() {
    assertThat(SINGLE_BYTE.key("aÉ\u0080İ")).isEqualTo("a??i");
    assertThat(SINGLE_BYTE.key("é".repeat(64))).isEqualTo("?".repeat(63));
    assertThat(OTHER.key("a" + "İ".repeat(64))).isEqualTo("a" + "?".repeat(15));
  }
}
