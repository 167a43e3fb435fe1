package dev.readproof.layers.ast;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.readproof.error.Refusal;
import dev.readproof.layers.ast.functions.Catalog;
import dev.readproof.layers.ast.syntax.Read;
import dev.readproof.sql.LiteralMask;
import dev.readproof.sql.SqlLimits;
import dev.readproof.text.Resources;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.MethodSource;

/** Run on request: {@code JAZZER_FUZZ=1 mvn -Dquick -pl server test -Dtest=GuardFuzzTarget}. */
class GuardFuzzTarget {
  private static final Catalog CATALOG = new Catalog();

  static Stream<byte[]> seeds() {
    Stream<String> refused =
        Resources.read(Read.class, "refusals.txt")
            .lines()
            .map(line -> line.split(" ", 2)[1].replace("»", ""));
    return Stream.concat(Resources.read(Read.class, "reads.sql").lines(), refused)
        .map(sql -> sql.getBytes(UTF_8));
  }

  @MethodSource("seeds")
  @FuzzTest(maxDuration = "10m")
  void anyTextGetsAVerdict(byte[] bytes) {
    String sql = new String(bytes, UTF_8);
    String masked = LiteralMask.mask(sql);
    assertThat(masked.contains("'") && !masked.contains("\"")).as(masked).isFalse();
    Refusal refusal;
    try {
      SqlLimits.check(sql);
      refusal = CATALOG.judge(sql);
    } catch (Refusal e) {
      refusal = e;
    }
    if (refusal != null) {
      assertThat(refusal.position()).isBetween(1, sql.length() + 1);
    }
  }
}
