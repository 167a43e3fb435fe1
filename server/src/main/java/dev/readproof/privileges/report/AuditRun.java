package dev.readproof.privileges.report;

import dev.readproof.privileges.AuditReport;
import dev.readproof.privileges.access.Access;
import dev.readproof.privileges.access.Difference;
import dev.readproof.privileges.access.Difference.Direction;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One run of {@code readproof audit}: what it found, and where and when.
 *
 * @param server the host and port, or the project, that was asked
 * @param build Readproof's version, and its jar's hash
 * @param access null if the format has no use for it
 * @param changes how access differs from the baseline's, or null without a baseline
 */
public record AuditRun(
    AuditReport report,
    Instant time,
    String server,
    String build,
    @Nullable Access access,
    @Nullable List<Difference> changes) {

  /** 0 when the claim holds, 1 on a finding, and 2 when the audit could not tell. */
  public int exitCode() {
    return !report.passed() || differs(Direction.MORE) ? 1 : differs(Direction.UNKNOWN) ? 2 : 0;
  }

  boolean differs(Direction direction) {
    return changes != null && changes.stream().anyMatch(each -> each.direction() == direction);
  }
}
