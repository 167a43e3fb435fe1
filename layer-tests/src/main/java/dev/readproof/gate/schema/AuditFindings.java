package dev.readproof.gate.schema;

import dev.readproof.catalog.CatalogSource;
import dev.readproof.gate.exposure.PolicyUnderTest;
import dev.readproof.gate.model.GateFinding;
import dev.readproof.gate.model.Verdict;
import dev.readproof.gate.schema.load.Origins;
import dev.readproof.gate.schema.load.Project;
import dev.readproof.gate.testdb.DisposablePostgres;
import dev.readproof.postgres.Cancellation;
import dev.readproof.postgres.Database;
import dev.readproof.postgres.Endpoint;
import dev.readproof.postgres.Limits;
import dev.readproof.privileges.Audit;
import dev.readproof.privileges.AuditReport;
import dev.readproof.privileges.Waiver;
import dev.readproof.privileges.visibility.LoginPolicy;
import dev.readproof.privileges.visibility.PolicyAudit;
import dev.readproof.privileges.visibility.ResolvedPolicy;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The audit that {@code readproof audit} runs, in the gate's terms.
 *
 * @param policy the project's, if it has one
 */
record AuditFindings(List<GateFinding> findings, @Nullable PolicyUnderTest policy) {
  private static final Limits LIMITS = new Limits(1, 100_000_000, Duration.ofMinutes(10));

  static AuditFindings of(
      DisposablePostgres postgres,
      String name,
      Project project,
      List<Waiver> waivers,
      Origins origins) {
    Endpoint endpoint =
        new Endpoint(
            postgres.jdbcUrl(name),
            Map.of("user", DisposablePostgres.SUPERUSER, "password", postgres.password()),
            (sqlstate, message) -> "");
    try (Database database = Database.open(endpoint, LIMITS)) {
      CatalogSource catalog =
          (sql, params) -> database.readCatalog(sql, params, new Cancellation());
      LocalDate today = LocalDate.now(ZoneOffset.UTC);
      Project.GivenPolicy given = project.policy();
      if (given == null) {
        AuditReport report = Audit.run(catalog, project.role()).waivedBy(waivers, today, catalog);
        return new AuditFindings(convert(report, origins), null);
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
          new PolicyUnderTest(
              given.file(),
              given.content(),
              logins.stream().map(login -> ResolvedPolicy.of(catalog, login)).toList(),
              alone.findings().stream().filter(found -> found.waiver() != null).toList(),
              alone.passed()));
    }
  }

  private static List<GateFinding> convert(AuditReport report, Origins origins) {
    return report.findings().stream().map(found -> convert(found, origins)).toList();
  }

  private static GateFinding convert(dev.readproof.privileges.Finding found, Origins origins) {
    String fix = String.join(" ", found.fix());
    Waiver waiver = found.waiver();
    String more =
        waiver != null
            ? " " + waiver.sentence()
            : found.blocking() && !fix.isEmpty() ? " Fix: " + fix : "";
    return new GateFinding(
        found.rule().id(),
        found.rule().title(),
        found.blocking() ? Verdict.FAILED : Verdict.PASSED,
        found.message() + more,
        found.rule().concernsCode()
            ? origins.routine(found.object())
            : origins.grant(found.object(), fix));
  }
}
