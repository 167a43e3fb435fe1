package dev.readproof.extensions;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReviewsTest {
  @Test
  void everyReviewLoadsAndNamesItsSource() throws IOException, URISyntaxException {
    for (Path file : files()) {
      assertThat(Reviews.isReviewed(extensionOf(file))).as("%s", file).isTrue();
      assertThat(file).content().startsWith("# Source: ");
    }
  }

  @Test
  void theMostSpecificEntryDecides() {
    Review review = new Review("[harmless] symbol # f(1)\n[runs-sql] f()\n[writes] f(2)");

    assertThat(review.conduct("f", 2, "symbol")).isEqualTo(Conduct.WRITES);
    assertThat(review.conduct("f", 1, "symbol")).isEqualTo(Conduct.RUNS_SQL);
    assertThat(review.conduct("g", 1, "symbol")).isEqualTo(Conduct.HARMLESS);
  }

  @Test
  void namesAndSymbolsAreNeverTakenForEachOther() {
    Review review = new Review("[harmless] symbol f()");

    assertThat(review.conduct("symbol", 1, null)).isNull();
    assertThat(review.conduct("g", 1, "f")).isNull();
    assertThat(review.conduct("g", 1, "f()")).isNull();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "f",
        "[fine] f",
        "[harmless] f [writes] f",
        "[harmless] f, g",
        "[harmless] F()",
        "[harmless] f(01)",
        "[harmless] f(text)"
      })
  void aMalformedReviewIsRejected(String text) {
    assertThatIllegalArgumentException().isThrownBy(() -> new Review(text));
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "unknown", "ISN", "./isn", "../service/version", "isn\n", "isn-x"})
  void onlyAReviewedNameFindsAReview(String extension) {
    assertThat(Reviews.isReviewed(extension)).isFalse();
    assertThat(Reviews.conduct(extension, "is_valid", 1, "is_valid")).isNull();
  }

  @Test
  void aLibraryFindsTheReviewOfItsExtension() {
    assertThat(Reviews.conduct("tablefunc-1.0", "mine", 1, "crosstab"))
        .isEqualTo(Conduct.RUNS_QUERY);
  }

  private static List<Path> files() throws IOException, URISyntaxException {
    Path one = Path.of(requireNonNull(Reviews.class.getResource("isn.txt")).toURI());
    try (Stream<Path> all = Files.list(one.getParent())) {
      return all.filter(file -> !file.toString().endsWith(".class")).toList();
    }
  }

  private static String extensionOf(Path file) {
    return file.getFileName().toString().replace(".txt", "");
  }
}
