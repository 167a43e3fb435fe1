package dev.readproof.privileges;

import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/**
 * Someone's decision to accept a finding, up to and including the day {@code expires}.
 *
 * @param definition the hash of the code that they read, which a finding about code needs
 * @param owner the role that they saw that code run as, or null for any
 */
public record Waiver(
    Rule rule,
    String object,
    String reason,
    LocalDate expires,
    @Nullable String definition,
    @Nullable String owner) {
  boolean names(Finding finding) {
    return rule == finding.rule() && object.equals(finding.object());
  }
}
