package dev.readproof.gate.schema;

import dev.readproof.catalog.CatalogSource;
import dev.readproof.gate.model.GateFinding;
import dev.readproof.gate.model.Verdict;
import dev.readproof.gate.schema.load.Origins;
import dev.readproof.gate.testdb.DisposablePostgres;
import dev.readproof.postgres.Cancellation;
import dev.readproof.postgres.Database;
import dev.readproof.postgres.Endpoint;
import dev.readproof.postgres.Limits;
import dev.readproof.privileges.Audit;
import dev.readproof.privileges.AuditReport;
import dev.readproof.privileges.Waiver;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;

/** The audit that {@code readproof audit} runs, in the gate's terms. */
final class AuditFindings {
  private static final Limits LIMITS = new Limits(1, 100_000_000, Duration.ofMinutes(10));

  private AuditFindings() {}

  static List<GateFinding> of(
      DisposablePostgres postgres,
      String name,
      String role,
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
      AuditReport report =
          Audit.run(catalog, role).waivedBy(waivers, LocalDate.now(ZoneOffset.UTC), catalog);
      return report.findings().stream().map(found -> convert(found, origins)).toList();
    }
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
