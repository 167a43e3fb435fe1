package dev.readproof.cli;

import dev.readproof.policy.PolicyDraft;
import dev.readproof.policy.PolicyFile;
import dev.readproof.privileges.NewLogin;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code readproof policy}: the draft goes to stdout, and what to do with it to stderr. */
@Command(
    name = "policy",
    mixinStandardHelpOptions = true,
    description = "Print a draft policy: what an agent may see in this database.")
public final class PolicyCommand implements Callable<Integer> {
  @Option(
      names = {"--role", "--name"},
      paramLabel = "NAME",
      description = "The agent's login. Default: ${DEFAULT-VALUE}.")
  private String role = NewLogin.DEFAULT_NAME;

  @Option(
      names = "--schema",
      paramLabel = "SCHEMA",
      description = "Read this schema. Repeatable. Default: all of your own.")
  private List<String> schemas = new ArrayList<>();

  @Option(names = "--json-schema", description = "Print the JSON Schema of the file, for editors.")
  private boolean jsonSchema;

  @Mixin private ConnectionOptions connection = new ConnectionOptions();
  @Spec private CommandSpec spec = CommandSpec.create();

  @Override
  public Integer call() {
    PrintWriter out = spec.commandLine().getOut();
    out.print(
        jsonSchema
            ? PolicyFile.jsonSchema()
            : connection.withCatalog(source -> PolicyDraft.write(source, role, schemas)));
    out.flush();
    if (!jsonSchema) {
      spec.commandLine()
          .getErr()
          .println(
              "Save the draft as readproof.yaml, settle each comment that starts with DECIDE, and run:\n"
                  + "  readproof role --policy readproof.yaml > reader.sql");
    }
    return 0;
  }
}
