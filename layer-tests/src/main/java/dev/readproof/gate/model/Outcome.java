package dev.readproof.gate.model;

import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An effect, and who answered.
 *
 * @param layer the layer that refused, such as {@code transaction}
 * @param code the SQLSTATE, or the rule where PostgreSQL gave none
 */
public record Outcome(Effect effect, @Nullable String layer, @Nullable String code) {
  public static Outcome of(Effect effect) {
    return new Outcome(effect, null, null);
  }

  /** Whether {@code observed} is this outcome. A layer or a code that this lacks may be any. */
  public boolean admits(Outcome observed) {
    return effect == observed.effect
        && (layer == null || layer.equals(observed.layer))
        && (code == null || code.equals(observed.code));
  }

  /** The code, if it is PostgreSQL's and not a layer's own rule. */
  public Optional<String> sqlstate() {
    return Optional.ofNullable(code).filter(text -> text.matches("[0-9A-Z]{5}"));
  }

  /** Such as {@code refused (transaction 25006)}. */
  @Override
  public String toString() {
    String by = Stream.of(layer, code).filter(Objects::nonNull).collect(Collectors.joining(" "));
    return effect.id() + (by.isEmpty() ? "" : " (" + by + ")");
  }
}
