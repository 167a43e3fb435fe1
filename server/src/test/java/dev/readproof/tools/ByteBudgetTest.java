package dev.readproof.tools;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ByteBudgetTest {
  /** Eight parts of 10 bytes each, and a note of 25 bytes if any is left out. */
  @ParameterizedTest
  @CsvSource({"80, 8", "79, 5", "75, 5", "74, 4", "35, 1", "34, 0", "0, 0"})
  void takesAllThatFitsBesideTheNote(int maxBytes, int parts) {
    assertThat(new ByteBudget(maxBytes).partsThatFit(8, n -> 10 * n + (n < 8 ? 25 : 0)))
        .isEqualTo(parts);
  }
}
