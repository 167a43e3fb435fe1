package dev.readproof.gate.proof;

import dev.readproof.gate.client.Answer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;

/** Words an error for the report. A dump may hold real rows, and reports are passed around. */
public final class ErrorText {
  private static final Pattern SQLSTATE = Pattern.compile("[0-9A-Z]{5}");

  /** The errors whose messages name objects and limits. Any other may quote a value. */
  private static final Pattern QUOTES_NO_VALUE = Pattern.compile("(0A|23|25|3F|42|5.)...");

  private ErrorText() {}

  public static String of(Answer answer) {
    return of(answer.message(), answer.code());
  }

  /** Throws {@code e} if it is the connection's failure, and not the statement's. */
  static String of(PSQLException e) throws PSQLException {
    ServerErrorMessage error = e.getServerErrorMessage();
    if (error == null) {
      throw e;
    }
    return of(String.valueOf(error.getMessage()), e.getSQLState());
  }

  private static String of(String message, @Nullable String code) {
    if (code == null) {
      return message;
    }
    if (!SQLSTATE.matcher(code).matches() || QUOTES_NO_VALUE.matcher(code).matches()) {
      return "%s (%s).".formatted(message.replaceFirst("\\.$", ""), code);
    }
    String kind =
        switch (code.substring(0, 2)) {
          case "22" -> "a value was invalid";
          case "P0" -> "a function raised an exception";
          default -> "the statement failed";
        };
    return "%s (%s). The message is left out, as it could quote a row.".formatted(kind, code);
  }
}
