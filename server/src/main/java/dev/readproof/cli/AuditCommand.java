package dev.readproof.cli;

import dev.readproof.privileges.Audit;
import dev.readproof.privileges.AuditReport;
import dev.readproof.privileges.Waiver;
import dev.readproof.privileges.Waivers;
import dev.readproof.privileges.report.AuditFormat;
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
    description = "Say, from the catalog alone, what a login could change.",
    footer = "%nExits 0 with only notes, 1 on an error or a warning, and 2 if it could not tell.")
public final class AuditCommand implements Callable<Integer> {
  @Option(
      names = "--role",
      paramLabel = "NAME",
      description = "Audit this role, not the connected login. Any login may audit any other.")
  private @Nullable String role;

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
    AuditReport report =
        connection.withCatalog(
            source ->
                Audit.run(source, role).waivedBy(waivers, LocalDate.now(ZoneOffset.UTC), source));
    spec.commandLine().getOut().println(format.write(report));
    return report.passed() ? 0 : 1;
  }
}
