package dev.readproof.gate.schema;

import dev.readproof.catalog.CatalogSource;
import dev.readproof.gate.exposure.PolicyUnderTest;
import dev.readproof.gate.model.FindingDetail;
import dev.readproof.gate.model.GateFinding;
import dev.readproof.gate.model.Harm;
import dev.readproof.gate.model.Verdict;
import dev.readproof.gate.schema.load.Origins;
import dev.readproof.gate.schema.load.Project;
import dev.readproof.privileges.Audit;
import dev.readproof.privileges.AuditReport;
import dev.readproof.privileges.Waiver;
import dev.readproof.privileges.access.Access;
import dev.readproof.privileges.visibility.LoginPolicy;
import dev.readproof.privileges.visibility.PolicyAudit;
import dev.readproof.privileges.visibility.ResolvedPolicy;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The audit that {@code readproof audit} runs, in the gate's terms.
 *
 * @param policy the project's, if it has one
 */
record AuditFindings(List<GateFinding> findings, Access access, @Nullable PolicyUnderTest policy) {

  static AuditFindings of(
      CatalogSource catalog, Project project, List<Waiver> waivers, Origins origins) {

    LocalDate today = LocalDate.now(ZoneOffset.UTC);
    Project.GivenPolicy given = project.policy();
    if (given == null) {
      AuditReport report = Audit.run(catalog, project.role()).waivedBy(waivers, today, catalog);
      return new AuditFindings(
          convert(report, origins), Access.read(catalog, project.roles(), report), null);
    }
    List<LoginPolicy> logins = given.content().logins();
    // The server takes no file of waivers, so it will go by the policy alone.
    AuditReport alone = PolicyAudit.run(catalog, logins, today);
    AuditReport report =
        waivers.isEmpty()
            ? alone
            : PolicyAudit.run(
                catalog, logins.stream().map(login -> login.accepting(waivers)).toList(), today);
    return new AuditFindings(
        convert(report, origins),
        Access.read(catalog, project.roles(), report),
        new PolicyUnderTest(
            given.file(),
            given.content(),
            logins.stream().map(login -> ResolvedPolicy.of(catalog, login)).toList(),
            alone.findings().stream().filter(found -> found.waiver() != null).toList(),
            alone.passed()));
  }

  private static List<GateFinding> convert(AuditReport report, Origins origins) {
    return report.findings().stream().map(found -> convert(found, origins)).toList();
  }

  private static GateFinding convert(dev.readproof.privileges.Finding found, Origins origins) {
    String fix = String.join(" ", found.fix());
    Waiver waiver = found.waiver();
    FindingDetail detail = FindingDetail.about(found.object(), null);
    if (found.blocking()) {
      String others =
          found.fixAffectsEveryone() ? " This fix takes the right from every login." : "";
      detail =
          FindingDetail.about(found.object(), Harm.of(found.rule()))
              .withFix(found.rule().advice() + others, found.fix());
    }
    String more = waiver != null ? " " + waiver.sentence() : detail.fixInline();
    return new GateFinding(
        found.rule().id(),
        found.rule().title(),
        found.blocking() ? Verdict.FAILED : Verdict.PASSED,
        found.message() + more,
        found.rule().concernsCode()
            ? origins.routine(found.object())
            : origins.grant(found.object(), fix),
        detail);
  }
}
