package dev.readproof.extensions;

import static org.assertj.core.api.Assertions.assertThat;

import dev.readproof.support.Extensions;
import dev.readproof.support.TestDatabase;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A new extension, or a new function in C, fails here until someone has read it. */
class CompleteReviewsTest {
  @Test
  void contrib() {
    assertReviewed(TestDatabase.create(Installed.EVERY_EXTENSION));
  }

  @Tag("external")
  @ParameterizedTest
  @ValueSource(ints = {13, 14, 15, 16, 17, 19})
  void contribOfOtherVersions(int major) {
    assertReviewed(TestDatabase.create(major, Installed.EVERY_EXTENSION));
  }

  @Tag("external")
  @ParameterizedTest
  @EnumSource
  void installedExtensions(Extensions installation) {
    assertReviewed(Installed.on(installation));
  }

  @Tag("external")
  @Test
  void cron() {
    assertReviewed(Installed.withCron());
  }

  private static void assertReviewed(TestDatabase database) {
    assertThat(Installed.rows(database, "SELECT extname FROM pg_extension"))
        .hasSizeGreaterThan(1)
        .allMatch(row -> Reviews.isReviewed(row.get(0)));

    List<ExtensionFunction> inC =
        ExtensionFunction.in(database).stream().filter(each -> each.symbol() != null).toList();
    assertThat(inC).isNotEmpty();
    assertThat(inC).filteredOn(each -> each.conduct() == null).isEmpty();
  }
}
