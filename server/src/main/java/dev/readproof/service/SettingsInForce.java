package dev.readproof.service;

import dev.readproof.postgres.Database;
import dev.readproof.postgres.Limits;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Tells the model and the operator of the settings that only a connection reveals. */
final class SettingsInForce {
  private static final int MAX_WAIT_MILLIS = 2_000;

  private final Map<String, ServedDatabase> backends;
  private final CompletableFuture<?> settled;

  SettingsInForce(Map<String, ServedDatabase> backends, Limits limits) {
    this.backends = backends;
    List<CompletableFuture<?>> all = new ArrayList<>();
    backends.forEach(
        (name, backend) ->
            all.add(backend.inForce().thenAccept(found -> warnOfTimeout(name, found, limits))));
    // The greeting must not hang on a database that is down.
    settled =
        CompletableFuture.allOf(all.toArray(CompletableFuture[]::new))
            .completeOnTimeout(null, MAX_WAIT_MILLIS, TimeUnit.MILLISECONDS);
  }

  /** Sentences for the model's instructions, each after a space. */
  String timeZones() {
    settled.join();
    StringBuilder text = new StringBuilder();
    backends.forEach(
        (name, backend) -> {
          Database.InForce found = backend.inForce().getNow(null);
          if (backend.servesRows()) {
            text.append(" Queries")
                .append(on(name))
                .append(" run in the time zone ")
                .append(found == null ? "that current_setting('TimeZone') gives" : found.timeZone())
                .append('.');
          }
        });
    return text.toString();
  }

  private static void warnOfTimeout(String name, Database.@Nullable InForce found, Limits limits) {
    if (found != null && found.timeoutMillis() < limits.timeout().toMillis()) {
      System.err.printf(
          "readproof: Queries%s stop after %dms, not the %dms of --timeout, since the login has that"
              + " shorter statement_timeout. ALTER ROLE ... SET statement_timeout raises it.%n",
          on(name), found.timeoutMillis(), limits.timeout().toMillis());
    }
  }

  private static String on(String database) {
    return database.equals(Toolbox.UNNAMED) ? "" : " on " + database;
  }
}
