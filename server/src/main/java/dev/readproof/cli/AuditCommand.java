package dev.readproof.cli;

import dev.readproof.policy.PolicyFile;
import dev.readproof.privileges.Audit;
import dev.readproof.privileges.AuditReport;
import dev.readproof.privileges.Waiver;
import dev.readproof.privileges.Waivers;
import dev.readproof.privileges.report.AuditFormat;
import dev.readproof.privileges.visibility.LoginPolicy;
import dev.readproof.privileges.visibility.PolicyAudit;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code readproof audit}. */
@Command(
    name = "audit",
    mixinStandardHelpOptions = true,
    description = "Say, from the catalog alone, what a login could change or see.",
    footer = "%nExits 0 with only notes, 1 on an error or a warning, and 2 if it could not tell.")
public final class AuditCommand implements Callable<Integer> {
  @Option(
      names = "--role",
      paramLabel = "NAME",
      description = "Audit this role, not the connected login. Any login may audit any other.")
  private @Nullable String role;

  @Option(
      names = "--policy",
      paramLabel = "FILE",
      description = "Audit the policy's logins, and fail if they can reach anything beyond it.")
  private @Nullable Path policyFile;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "text (the default), json, markdown or sarif.")
  private AuditFormat format = AuditFormat.TEXT;

  @Option(
      names = "--waivers",
      paramLabel = "FILE",
      description = "JSON that lists accepted findings, each with a reason and an expiry date.")
  private @Nullable Path waiversFile;

  @Mixin private ConnectionOptions connection = new ConnectionOptions();

  @Spec private CommandSpec spec = CommandSpec.create();

  @Override
  public Integer call() {
    List<Waiver> waivers = waiversFile == null ? List.of() : Waivers.read(waiversFile);
    LocalDate today = LocalDate.now(ZoneOffset.UTC);
    AuditReport report;
    if (policyFile == null) {
      report =
          connection.withCatalog(
              source -> Audit.run(source, role).waivedBy(waivers, today, source));
    } else {
      List<LoginPolicy> logins =
          PolicyFile.read(policyFile).logins(role).stream()
              .map(login -> login.accepting(waivers))
              .toList();
      report = connection.withCatalog(source -> PolicyAudit.run(source, logins, today));
    }
    spec.commandLine().getOut().println(format.write(report));
    return report.passed() ? 0 : 1;
  }
}
