package dev.readproof.privileges;

import java.time.LocalDate;

/** Someone's decision to accept a finding, up to and including the day {@code expires}. */
public record Waiver(Rule rule, String object, String reason, LocalDate expires) {
  boolean names(Finding finding) {
    return rule == finding.rule() && object.equals(finding.object());
  }
}
