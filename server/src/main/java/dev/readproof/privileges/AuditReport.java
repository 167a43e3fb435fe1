package dev.readproof.privileges;

import dev.readproof.catalog.CatalogSource;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;

/**
 * What one login can do in one database.
 *
 * @param findings gravest first
 * @param expiredWaivers those that no longer hold
 * @param unusedWaivers those that name no finding
 */
public record AuditReport(
    String login,
    String database,
    String postgresVersion,
    List<Finding> findings,
    List<Waiver> expiredWaivers,
    List<Waiver> unusedWaivers) {

  /** Whether there is no error or warning, other than waived ones. */
  public boolean passed() {
    return findings.stream().noneMatch(Finding::blocking);
  }

  /** Whether the server's role layer accepts the login. It takes no waivers. */
  public boolean served() {
    return findings.stream().noneMatch(finding -> finding.rule().severity() == Severity.ERROR);
  }

  /** How many findings of this severity are not waived. */
  public long count(Severity severity) {
    return findings.stream()
        .filter(finding -> finding.rule().severity() == severity && finding.waiver() == null)
        .count();
  }

  /** Reads the definitions of the functions that the waivers name from {@code catalog}. */
  public AuditReport waivedBy(List<Waiver> waivers, LocalDate today, CatalogSource catalog) {
    Definitions definitions = Definitions.namedBy(waivers, catalog);
    List<Finding> judged = new ArrayList<>(findings);
    List<Waiver> expired = new ArrayList<>();
    List<Waiver> unused = new ArrayList<>();
    for (Waiver waiver : waivers) {
      if (waiver.expires() != null && waiver.expires().isBefore(today)) {
        expired.add(waiver);
      } else if (findings.stream().noneMatch(waiver::names)) {
        unused.add(waiver);
      } else {
        judged.replaceAll(
            finding -> waiver.names(finding) ? definitions.apply(waiver, finding) : finding);
      }
    }
    return new AuditReport(login, database, postgresVersion, judged, expired, unused);
  }
}
