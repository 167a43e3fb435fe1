package dev.readproof.auditlog;

import dev.readproof.error.Layer;
import dev.readproof.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Small logs for tests. */
final class Logs {
  private Logs() {}

  static CallRecord call(String client, String sql) {
    return new CallRecord(
        Instant.parse("2027-01-01T00:00:00Z"),
        client,
        null,
        "clinic",
        "reader",
        "run_select",
        sql,
        null,
        null,
        1,
        Duration.ofNanos(1_234_567),
        Set.of(Layer.ROLE, Layer.AST),
        null);
  }

  static void append(AuditLog log, int count) {
    for (int i = 0; i < count; i++) {
      log.append(call("test", "SELECT c" + i));
    }
  }

  static void write(Path file, int count) {
    try (AuditLog log = AuditLog.open(file)) {
      append(log, count);
    }
  }

  static LogCheck check(Path... files) {
    return LogCheck.of(List.of(files), List.of());
  }

  static String head(Path file) {
    return check(file).chains().get(0).head();
  }

  static List<Map<String, Object>> records(Path file) throws IOException {
    return Files.readAllLines(file).stream().map(Json::readObject).toList();
  }
}
