package dev.readproof.cli;

import dev.readproof.error.Refusal;
import dev.readproof.service.Wiring;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TimeZone;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.UnmatchedArgumentException;

/** The entry point of {@code readproof.jar}. */
@Command(
    name = "readproof",
    mixinStandardHelpOptions = true,
    description = "A read-only PostgreSQL MCP server, and the gate that proves it.",
    footer = {
      "",
      "With the gate:",
      "  setup      Makes a read-only login from an owner's URL, and connects your client.",
      "  verify     Attacks a server on a disposable PostgreSQL, and writes evidence.",
      "  demo       Serves a sample clinic from an embedded PostgreSQL.",
      "  writable   Serves a scratch database with write tools."
    })
public final class Main {
  private static final List<Class<?>> SUBCOMMANDS =
      List.of(
          ServeCommand.class,
          AuditCommand.class,
          RoleCommand.class,
          PolicyCommand.class,
          ConfigCommand.class,
          CheckLogCommand.class);

  private static final int COULD_NOT_TELL = 2;

  private static final String MISPLACED_SECRET =
      "An argument looks like a connection string or a secret, and is not shown."
          + " Put the database's URL in DATABASE_URL.";

  private static final String MISPLACED_BESIDE_COMMAND =
      "An argument is wrong, and is not shown, since it may be part of the password command."
          + " Give --password-command once, with the whole command in quotes.";

  /** Supabase's tokens and keys, and any JWT. */
  private static final String API_KEY = "\\bsbp_|\\bsb_(secret|publishable)_|\\beyJ[\\w-]+\\.";

  /** A database's URL, one with a password, a key=value string with a password, or an API token. */
  private static final Pattern SECRET =
      Pattern.compile(
          "(?i)postgres(ql)?://|://[^/\\s]*:[^/\\s]*@|\\b(password|pwd)\\s*=|" + API_KEY);

  /** These hold commands or values, or have a better error of their own. */
  private static final Set<String> MAY_HOLD_A_URL =
      Set.of(
          "--server",
          "--migrate",
          "--setting",
          "--database",
          "--env-file",
          ConnectionOptions.PASSWORD_COMMAND);

  private Main() {}

  public static void main(String[] arguments) {
    System.exit(execute(new Main(), SUBCOMMANDS, arguments));
  }

  /** Runs a picocli command as the whole of this process, and returns its exit code. */
  public static int execute(Object command, List<Class<?>> subcommands, String[] arguments) {
    configureProcess();
    System.setProperty("picocli.converters.excludes", "java.sql.*,java.time.*");
    System.setProperty("picocli.disable.closures", "true");

    CommandLine line = new CommandLine(command);
    needed(subcommands, arguments).forEach(line::addSubcommand);
    addVersion(line);
    return line.setExpandAtFiles(false)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setOut(new PrintWriter(System.out, true, StandardCharsets.UTF_8))
        .setErr(errors())
        .setParameterExceptionHandler((mistake, given) -> explainUsage(mistake, given))
        .setExecutionStrategy(Main::run)
        .setExecutionExceptionHandler((failure, where, parsed) -> explain(failure))
        .execute(arguments);
  }

  /** Reading a command's options takes picocli a while, so only the help needs all of them. */
  private static List<Class<?>> needed(List<Class<?>> subcommands, String[] arguments) {
    for (Class<?> subcommand : subcommands) {
      if (arguments.length > 0
          && subcommand.getAnnotation(Command.class).name().equals(arguments[0])) {
        return List.of(subcommand);
      }
    }
    return subcommands;
  }

  /** Errors, scripts and reports all repeat names and paths, so none of those may be a secret. */
  private static int run(ParseResult parsed) {
    for (CommandLine line : parsed.asCommandLineList()) {
      for (OptionSpec option : line.getParseResult().matchedOptions()) {
        if (!MAY_HOLD_A_URL.contains(option.longestName())
            && option.originalStringValues().stream().anyMatch(SECRET.asPredicate())) {
          throw new ParameterException(line, MISPLACED_SECRET);
        }
      }
    }
    return new CommandLine.RunLast().execute(parsed);
  }

  private static void configureProcess() {
    // The driver sends this zone at login, and PostgreSQL refuses one that it does not know.
    TimeZone.setDefault(TimeZone.getTimeZone("UTC"));
    Locale.setDefault(Locale.ROOT);
    // The database package replaces a dead connection; a test before use costs a round trip.
    System.setProperty("com.zaxxer.hikari.aliveBypassWindowMs", Long.toString(Long.MAX_VALUE));
  }

  private static PrintWriter errors() {
    return new PrintWriter(System.err, true, StandardCharsets.UTF_8);
  }

  private static void addVersion(CommandLine line) {
    line.getCommandSpec().version("readproof " + Wiring.VERSION);
    line.getSubcommands().values().forEach(Main::addVersion);
  }

  private static int explainUsage(ParameterException mistake, String[] arguments) {
    CommandLine line = mistake.getCommandLine();
    String message = String.valueOf(mistake.getMessage());
    // picocli quotes what it could not place, and other servers take their URL as an argument.
    String command = ConnectionOptions.PASSWORD_COMMAND;
    if (Stream.of(arguments).anyMatch(it -> it.startsWith(command))
        && (mistake instanceof UnmatchedArgumentException || message.contains(command))) {
      message = MISPLACED_BESIDE_COMMAND;
    } else if (message.matches("(?is).*(://|password|pwd=|" + API_KEY + ").*")) {
      message = MISPLACED_SECRET;
    }
    line.getErr().println("readproof: " + message);
    line.getErr().println("See '" + line.getCommandSpec().qualifiedName() + " --help'.");
    return COULD_NOT_TELL;
  }

  private static int explain(Exception failure) {
    PrintWriter err = errors();
    if (failure instanceof Refusal refusal) {
      err.println("readproof: " + refusal.getMessage());
      if (refusal.hint() != null) {
        err.println(refusal.hint());
      }
    } else if (failure instanceof IllegalArgumentException) {
      err.println("readproof: " + failure.getMessage());
    } else if (failure instanceof IOException || failure instanceof UncheckedIOException) {
      err.println("readproof: " + (failure instanceof IOException ? failure : failure.getCause()));
    } else {
      failure.printStackTrace(err);
    }
    return COULD_NOT_TELL;
  }
}
