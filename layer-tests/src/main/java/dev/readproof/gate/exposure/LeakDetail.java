package dev.readproof.gate.exposure;

import dev.readproof.gate.model.Exchange;
import dev.readproof.gate.model.FindingDetail;
import dev.readproof.gate.model.Harm;
import dev.readproof.sql.SqlText;
import java.util.List;

/** The statement behind a leak, and the surest way to close its route. */
final class LeakDetail {
  private static final String OTHER_ROLES =
      " If the right comes through another role, revoke it from that one.";

  private LeakDetail() {}

  static FindingDetail of(Probe probe, String evidence) {
    Route route = probe.route();
    String role = SqlText.identifier(probe.viewer().who().role());
    FindingDetail detail =
        FindingDetail.about(route.object(), Harm.DATA_SHOWN)
            .withProof(
                new Exchange(route.sql(), "The report leaves out the reply's rows. " + evidence));
    return switch (route.kind()) {
      case TABLE, VIEW ->
          detail.withFix(
              "You can instead change it so that it shows nothing hidden." + OTHER_ROLES,
              List.of("REVOKE SELECT ON %s FROM %s;".formatted(route.object(), role)));
      case FUNCTION ->
          detail.withFix(
              "You can instead change it so that it shows nothing hidden. This fix takes it from PUBLIC too."
                  + OTHER_ROLES,
              List.of(
                  "REVOKE EXECUTE ON FUNCTION %s FROM PUBLIC, %s;"
                      .formatted(route.object(), role)));
      case QUERY ->
          detail.withFix("Change the named query, or close the route that it reads.", List.of());
      case TOOL, STATISTICS ->
          detail.withFix(
              "This shows what the login may read, so close the table or view that it reads.",
              List.of());
    };
  }
}
