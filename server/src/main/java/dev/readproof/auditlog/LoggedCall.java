package dev.readproof.auditlog;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.readproof.error.Layer;
import dev.readproof.error.Refusal;
import dev.readproof.json.Json;
import dev.readproof.sql.LiteralMask;
import dev.readproof.text.Printable;
import dev.readproof.text.Sha256;
import java.math.BigDecimal;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a line says about its call: bounded, without literals, and safe to show in a terminal. */
final class LoggedCall {
  private static final int MAX_NAME_LENGTH = 256;
  private static final int MAX_SQL_LENGTH = 100_000;
  private static final DateTimeFormatter TIME =
      new DateTimeFormatterBuilder().appendInstant(3).toFormatter(Locale.ROOT);

  private LoggedCall() {}

  /** The members of a JSON object, without its braces. */
  static String of(CallRecord call) {
    Map<String, Object> members =
        Json.object(
            "time", TIME.format(call.time()),
            "client", bounded(call.client(), MAX_NAME_LENGTH),
            "subject", bounded(call.subject(), MAX_NAME_LENGTH),
            "database", bounded(call.database(), MAX_NAME_LENGTH),
            "login", bounded(call.login(), MAX_NAME_LENGTH),
            "tool", bounded(call.tool(), MAX_NAME_LENGTH),
            "table", bounded(table(call), MAX_NAME_LENGTH));
    String sql = call.sql();
    if (sql != null) {
      members.put("sql", bounded(LiteralMask.mask(sql, call.refusal() == null), MAX_SQL_LENGTH));
      members.put("sql_sha256", Sha256.hex(sql.getBytes(UTF_8)));
    }
    members.putAll(verdict(call.refusal()));
    members.put("rows", call.rows());
    members.put("duration_ms", BigDecimal.valueOf(call.duration().toNanos() / 1_000, 3));
    List<String> layers = new ArrayList<>();
    for (Layer layer : Layer.values()) {
      if (call.layers().contains(layer)) {
        layers.add(layer.id());
      }
    }
    members.put("layers", layers);
    PolicyUse policy = call.policy();
    if (policy != null) {
      members.putAll(
          Json.object(
              "policy", policy.sha256(),
              "tenant", bounded(policy.tenant(), MAX_NAME_LENGTH),
              "accepted", policy.accepted().isEmpty() ? null : policy.accepted()));
    }
    String json = Json.write(members);
    // JSON allows characters that a viewer would take for a line end, a command or a direction.
    return Printable.text(json.substring(1, json.length() - 1));
  }

  /** A table that was refused may be no name at all, as in {@code people WHERE name = 'Ann'}. */
  private static @Nullable String table(CallRecord call) {
    String table = call.table();
    return table == null || call.refusal() == null || table.matches("[\\p{L}\\p{N}_.\"-]*")
        ? table
        : LiteralMask.mask(table);
  }

  private static Map<String, Object> verdict(@Nullable Refusal refusal) {
    if (refusal == null) {
      return Json.object("verdict", "ok");
    }
    return Json.object(
        "verdict", refusal.layer() == Layer.DATABASE ? "error" : "refused",
        "layer", refusal.layer().id(),
        "rule", refusal.rule(),
        "sqlstate", refusal.sqlstate());
  }

  private static @Nullable String bounded(@Nullable String text, int longest) {
    if (text == null || text.length() <= longest) {
      return text;
    }
    int end = Character.isHighSurrogate(text.charAt(longest - 1)) ? longest - 1 : longest;
    return text.substring(0, end) + "…[" + (text.length() - end) + " more]";
  }
}
