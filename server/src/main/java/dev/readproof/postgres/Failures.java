package dev.readproof.postgres;

import dev.readproof.error.Layer;
import dev.readproof.error.Refusal;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;

/** Turns the driver's exceptions into refusals, by SQLSTATE and never by message text. */
public final class Failures {
  public static final String ONLY_READS = "This server only reads: send one SELECT.";

  /** By the statement timeout, or at someone's request. */
  static final String CANCELLED = "57014";

  static final String LOCK_TIMEOUT = "55P03";
  static final String TRANSACTION_TIMEOUT = "25P04";

  private Failures() {}

  static Refusal of(SQLException error) {
    if (isTooLarge(error)) {
      return tooLarge();
    }
    if (isOverdue(error)) {
      return new Refusal(
          Layer.LIMIT, "timeout", "PostgreSQL did not answer within the time limit.");
    }
    ServerErrorMessage server = serverMessage(error);
    if (server == null) {
      boolean lost = String.valueOf(error.getSQLState()).startsWith("08");
      return new Refusal(Layer.DATABASE, lost ? "connection" : "sql-error", driverMessage(error));
    }
    if (isStacked(error)) {
      return refusal(Layer.TRANSACTION, "single-statement", server).withHint(ONLY_READS);
    }
    return switch (String.valueOf(server.getSQLState())) {
      case "25006", "25001", "2D000" ->
          refusal(Layer.TRANSACTION, "read-only-transaction", server).withHint(ONLY_READS);
      case "42501" -> refusal(Layer.ROLE, "permission-denied", server);
      case CANCELLED, TRANSACTION_TIMEOUT -> refusal(Layer.LIMIT, "timeout", server);
      case LOCK_TIMEOUT -> refusal(Layer.LIMIT, "lock-timeout", server);
      case "57P01", "57P02", "57P03" -> refusal(Layer.DATABASE, "connection", server);
      case "08P01" ->
          refusal(Layer.DATABASE, "sql-error", server)
              .withHint("Give one value in params for each of $1, $2 and so on.");
      default -> refusal(Layer.DATABASE, "sql-error", server);
    };
  }

  static Refusal tooLarge() {
    return new Refusal(
            Layer.LIMIT, "result-too-large", "PostgreSQL's answer is too large to be read.")
        .withHint("Select less of the large values, such as left(value::text, 1000).");
  }

  /** The way out of an error that the query's params, or the database's bytes, may have caused. */
  static @Nullable String queryHint(SQLException error, Query query) {
    if ("42P18".equals(error.getSQLState()) && !query.params().isEmpty()) {
      return "Use each value of params in the SQL, with a cast such as $1::text if need be.";
    }
    return "22021".equals(error.getSQLState())
        ? "If the database is SQL_ASCII, the server's connection string needs a client_encoding."
        : null;
  }

  /** A failure to connect, with the advice that suits the settings. */
  static Refusal ofConnecting(SQLException error, Endpoint.FailureHint advice) {
    ServerErrorMessage server = serverMessage(error);
    String message = server == null ? driverMessage(error) : String.valueOf(server.getMessage());
    String hint = advice.of(String.valueOf(error.getSQLState()), message);
    return new Refusal(Layer.DATABASE, "connection", "Cannot connect to PostgreSQL: " + message)
        .withSqlstate(server == null ? null : server.getSQLState())
        .withHint(hint.isEmpty() ? null : hint);
  }

  /** Several statements in one Parse. It shares its SQLSTATE with typos, but not its routine. */
  static boolean isStacked(@Nullable SQLException error) {
    ServerErrorMessage server = serverMessage(error);
    return server != null
        && "42601".equals(server.getSQLState())
        && "exec_parse_message".equals(server.getRoutine());
  }

  static boolean isTooLarge(SQLException error) {
    return error.getCause() instanceof ResultReader.TooLarge
        || error.getCause() instanceof OutOfMemoryError;
  }

  static boolean isOverdue(SQLException error) {
    return error.getCause() instanceof SocketTimeoutException;
  }

  private static Refusal refusal(Layer layer, String rule, ServerErrorMessage server) {
    return new Refusal(layer, rule, String.valueOf(server.getMessage()))
        .withSqlstate(server.getSQLState())
        .withDetail(server.getDetail())
        .withHint(server.getHint())
        .at(server.getPosition());
  }

  private static @Nullable ServerErrorMessage serverMessage(@Nullable SQLException error) {
    return error instanceof PSQLException psql ? psql.getServerErrorMessage() : null;
  }

  /** The driver's sentence often leaves the reason to its cause. */
  private static String driverMessage(SQLException error) {
    String message = String.valueOf(error.getMessage());
    for (Throwable cause = error.getCause(); cause != null; cause = cause.getCause()) {
      String reason = cause.getMessage();
      if (cause instanceof UnknownHostException) {
        reason = "unknown host " + reason;
      }
      if (reason != null && !message.contains(reason)) {
        message += " (" + reason + ")";
      }
    }
    return message;
  }
}
