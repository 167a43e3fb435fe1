package dev.readproof.gate.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a finding is about, and what to do about it. Any part may be unknown.
 *
 * @param object the name by which a later run knows the finding again
 * @param harm what was done, or what the right that was found would allow
 * @param caseId the case whose cells showed it
 * @param shownBy the statement that showed it outside any case, and what came back
 * @param fix statements for an administrator
 */
public record FindingDetail(
    @Nullable String object,
    @Nullable Harm harm,
    long rowsLost,
    @Nullable String caseId,
    @Nullable Exchange shownBy,
    @Nullable String advice,
    List<String> fix) {
  static final FindingDetail NONE = about(null, null);

  public FindingDetail {
    fix = List.copyOf(fix);
  }

  public static FindingDetail about(@Nullable String object, @Nullable Harm harm) {
    return new FindingDetail(object, harm, 0, null, null, null, List.of());
  }

  public FindingDetail withProof(Exchange shownBy) {
    return new FindingDetail(object, harm, rowsLost, caseId, shownBy, advice, fix);
  }

  public FindingDetail withFix(String advice, List<String> fix) {
    return new FindingDetail(object, harm, rowsLost, caseId, shownBy, advice, fix);
  }

  /** The fix as the end of a one-line message, for the formats that have no code blocks. */
  public String fixInline() {
    return fix.isEmpty() ? "" : " Fix: " + String.join(" ", fix);
  }
}
