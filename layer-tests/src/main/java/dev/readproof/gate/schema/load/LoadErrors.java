package dev.readproof.gate.schema.load;

import dev.readproof.gate.model.Location;
import dev.readproof.gate.schema.load.script.ScriptStep;
import java.sql.SQLException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;

/** Reads PostgreSQL's errors on loading. The disposable server's messages are in English. */
final class LoadErrors {
  private static final Pattern COPY_LINE = Pattern.compile("^COPY .*?, line (\\d{1,9})");

  private LoadErrors() {}

  /** The name of the role or other object that does not exist, which only the message holds. */
  static @Nullable String missing(String kind, SQLException error) {
    Matcher name =
        Pattern.compile(
                kind + " \"(.*?)\"(?: for encoding \"\\w+\")? does not exist", Pattern.DOTALL)
            .matcher(message(error));
    return name.matches() ? name.group(1) : null;
  }

  static boolean isAtAColon(SQLException error) {
    return message(error).equals("syntax error at or near \":\"");
  }

  static LoadFailure at(ScriptStep step, SQLException error, String advice) {
    String extension = MissingExtension.advice(message(error));
    String more = extension.isEmpty() ? advice : extension;
    Location start = step.location();
    return new LoadFailure(
        new Location(start.file(), start.line() + linesInto(step, error)),
        "%s (SQLSTATE %s). %s".formatted(message(error), error.getSQLState(), more).strip());
  }

  private static int linesInto(ScriptStep step, SQLException error) {
    ServerErrorMessage server = fromServer(error);
    if (server == null) {
      return 0;
    }
    Matcher row = COPY_LINE.matcher(String.valueOf(server.getWhere()));
    if (step.kind() == ScriptStep.Kind.COPY && row.find()) {
      return (int) step.text().lines().count() - 1 + Integer.parseInt(row.group(1));
    }
    return (int)
        step.text().codePoints().limit(server.getPosition()).filter(point -> point == '\n').count();
  }

  /** Without PostgreSQL's detail, which can quote whole rows of a dump. */
  private static String message(SQLException error) {
    ServerErrorMessage server = fromServer(error);
    return String.valueOf(server == null ? error.getMessage() : server.getMessage());
  }

  private static @Nullable ServerErrorMessage fromServer(SQLException error) {
    return error instanceof PSQLException driver ? driver.getServerErrorMessage() : null;
  }
}
