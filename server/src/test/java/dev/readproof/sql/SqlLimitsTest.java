package dev.readproof.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.readproof.error.Layer;
import dev.readproof.error.Refusal;
import org.junit.jupiter.api.Test;

class SqlLimitsTest {
  private static Refusal refusal(String sql) {
    Refusal refusal = assertThrows(Refusal.class, () -> SqlLimits.check(sql));
    assertThat(refusal.layer()).isEqualTo(Layer.LIMIT);
    return refusal;
  }

  @Test
  void countsBytes() {
    assertDoesNotThrow(() -> SqlLimits.check("a".repeat(SqlLimits.MAX_BYTES)));
    assertThat(refusal("a".repeat(SqlLimits.MAX_BYTES - 1) + "é").rule()).isEqualTo("sql-too-long");
  }

  @Test
  void countsBothKindsOfBracket() {
    assertDoesNotThrow(() -> SqlLimits.check("([".repeat(250) + ")("));
    assertThat(refusal("([".repeat(250) + "[").position()).isEqualTo(501);
    assertThat(refusal("(".repeat(501) + "'").rule()).isEqualTo("sql-too-deep");
  }

  @Test
  void refusesForNoOtherReason() {
    for (String sql : new String[] {"'" + "(".repeat(999), "()".repeat(999) + "\\", "\0", ""}) {
      assertDoesNotThrow(() -> SqlLimits.check(sql));
    }
  }
}
