package dev.readproof.catalog.supabase;

import dev.readproof.connection.Destination;
import dev.readproof.error.Layer;
import dev.readproof.error.Refusal;
import dev.readproof.json.Json;
import java.time.Duration;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.core.JacksonException;

/** What the caller is told when the Management API gives no result. */
final class ApiFailures {
  private static final Pattern SQLSTATE = Pattern.compile("ERROR:\\s+([0-9A-Z]{5}):");
  private static final int MAX_MESSAGE_LENGTH = 500;

  private ApiFailures() {}

  static Refusal of(int status, String body, Destination.Supabase project) {
    String said = message(body).replace(project.token().reveal(), "(secret)");
    said = said.substring(0, Math.min(said.length(), MAX_MESSAGE_LENGTH));
    Matcher sqlstate = SQLSTATE.matcher(said);
    String ref = project.projectRef();
    Refusal refusal =
        switch (status) {
          case 401 ->
              failure("supabase-unauthorized", "Supabase did not accept the access token (401).")
                  .withHint("SUPABASE_ACCESS_TOKEN is wrong, expired or revoked. Make a new one.");
          case 403 ->
              failure("supabase-forbidden", "The token may not read project " + ref + " (403).")
                  .withHint("Check the ref, and that the token may read that project's database.");
          case 404 ->
              failure("supabase-failed", "Supabase found no database for " + ref + " (404).");
          case 429 ->
              new Refusal(Layer.LIMIT, "supabase-rate-limit", "Supabase's rate limit is hit (429).")
                  .withHint("Try again in a minute.");
          default ->
              status == 400 && sqlstate.find()
                  ? failure("supabase-failed", "The catalog query failed on Supabase.")
                      .withSqlstate(sqlstate.group(1))
                  : failure("supabase-failed", "Supabase answered with HTTP " + status + ".");
        };
    return refusal.withDetail(said.isEmpty() ? null : said);
  }

  static Refusal unexpectedReply() {
    return failure("supabase-failed", "Supabase's answer is not the one row that was asked for.");
  }

  static Refusal timedOut(Duration timeout) {
    return new Refusal(
        Layer.LIMIT,
        "supabase-timeout",
        "Supabase gave no answer in " + timeout.toSeconds() + " s.");
  }

  static Refusal unreachable(Destination.Supabase project, Throwable cause) {
    return failure("supabase-unreachable", "Could not reach " + project.api() + ".")
        .withDetail(cause.getClass().getSimpleName());
  }

  static Refusal cancelled() {
    return new Refusal(Layer.LIMIT, "cancelled", "The call was cancelled.");
  }

  /** The API's own explanation. A gateway's HTML page has none. */
  private static String message(String body) {
    try {
      return Json.read(body) instanceof Map<?, ?> error
              && error.get("message") instanceof String message
          ? message
          : "";
    } catch (JacksonException notJson) {
      return "";
    }
  }

  private static Refusal failure(String rule, String message) {
    return new Refusal(Layer.DATABASE, rule, message);
  }
}
