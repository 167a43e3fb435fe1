package dev.readproof.cli;

import dev.readproof.privileges.NewLogin;
import dev.readproof.privileges.script.RoleRequest;
import dev.readproof.privileges.script.RoleScript;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code readproof role}: the script goes to stdout, and what to do with it to stderr. */
@Command(
    name = "role",
    mixinStandardHelpOptions = true,
    description = "Print the SQL for a least-privilege login. Runs none of it.")
public final class RoleCommand implements Callable<Integer> {
  @Option(
      names = "--name",
      paramLabel = "NAME",
      description = "The login's name. Default: ${DEFAULT-VALUE}.")
  private String name = NewLogin.DEFAULT_NAME;

  @Option(
      names = "--schema",
      paramLabel = "SCHEMA",
      description = "Read every table and view in it. Repeatable. Default: public.")
  private List<String> schemas = new ArrayList<>();

  @Option(
      names = "--table",
      paramLabel = "TABLE",
      description = "Read this table or view. Repeatable.")
  private List<String> tables = new ArrayList<>();

  @Option(
      names = "--deny-column",
      paramLabel = "TABLE.COLUMN",
      description = "Withhold this column, and the views that show it. Repeatable.")
  private List<String> deniedColumns = new ArrayList<>();

  @Option(names = "--future-tables", description = "Also read tables made later in the schemas.")
  private boolean futureTables;

  @Option(
      names = "--revoke-public",
      description =
          "Write the revokes from PUBLIC to run, not as comments. They affect other logins.")
  private boolean revokePublic;

  @Option(
      names = "--connection-limit",
      paramLabel = "N",
      description = "The most connections at a time. Default: ${DEFAULT-VALUE}.")
  private int connectionLimit = 20;

  @Option(
      names = "--timeout",
      paramLabel = "TIME",
      converter = DurationConverter.class,
      description = "For statements, locks and idle transactions. Default: 30s.")
  private Duration timeout = Duration.ofSeconds(30);

  @Mixin private ConnectionOptions connection = new ConnectionOptions();

  @Spec private CommandSpec spec = CommandSpec.create();

  @Override
  public Integer call() {
    RoleRequest request =
        new RoleRequest(
            name,
            schemas,
            tables,
            deniedColumns,
            futureTables,
            revokePublic,
            connectionLimit,
            timeout);
    RoleScript.Script script = connection.withCatalog(source -> RoleScript.write(source, request));
    spec.commandLine().getOut().print(script.sql());
    spec.commandLine().getOut().flush();

    PrintWriter err = spec.commandLine().getErr();
    if (script.publicRights() > 0) {
      err.println(
          revokePublic
              ? "The script revokes rights from PUBLIC. That affects other logins."
              : "PUBLIC has rights that keep this login from a clean audit. The script lists the"
                  + " revokes as comments;\nthey affect other logins. --revoke-public writes them"
                  + " to run.");
    }
    err.println("Nothing was changed. Save the script as reader.sql, review it, and run:");
    err.println("  " + NewLogin.apply(name));
    err.println("Then put that login and password in DATABASE_URL, and run `readproof audit`.");
    return 0;
  }
}
