package dev.readproof.privileges.visibility;

import dev.readproof.catalog.CatalogSource;
import dev.readproof.privileges.Audit;
import dev.readproof.privileges.AuditReport;
import java.time.LocalDate;
import java.util.List;

/** The audit of a policy's logins. */
public final class PolicyAudit {
  private PolicyAudit() {}

  public static AuditReport run(CatalogSource source, List<LoginPolicy> logins, LocalDate today) {
    LoginPolicy login = ResolvedPolicy.of(source, logins.get(0)).written();
    return Audit.run(source, login.role()).waivedBy(login.accepted(), today, source);
  }
}
