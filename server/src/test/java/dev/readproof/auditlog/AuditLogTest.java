package dev.readproof.auditlog;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.readproof.error.Layer;
import dev.readproof.error.Refusal;
import dev.readproof.json.Json;
import dev.readproof.text.Sha256;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AuditLogTest {
  @TempDir Path folder;
  Path file;

  @BeforeEach
  void nameTheFile() {
    file = folder.resolve("audit.log");
  }

  @Test
  void masksAConditionGivenAsATable() throws IOException {
    Refusal unknown = new Refusal(Layer.INPUT, "unknown-table", "No such table.");
    try (AuditLog log = AuditLog.open(file)) {
      for (String table : List.of("people WHERE name = 'Ann' OR id = 7", "2020_orders")) {
        log.append(
            new CallRecord(
                Instant.EPOCH,
                null,
                null,
                null,
                null,
                "query_table",
                null,
                table,
                unknown,
                0,
                Duration.ZERO,
                Set.of(),
                null));
      }
    }
    assertThat(Logs.records(file))
        .extracting(line -> line.get("table"))
        .containsExactly("people WHERE name = ? OR id = ?", "2020_orders");
  }

  @Test
  void masksLiteralsAndHashesTheOriginal() throws IOException {
    String sql = "SELECT 987654, $x$dollar$x$ /* remark */ FROM t WHERE a = 'plain'";
    try (AuditLog log = AuditLog.open(file)) {
      log.append(Logs.call("test", sql));
    }
    Map<String, Object> line = Logs.records(file).get(0);
    assertThat((String) line.get("sql"))
        .contains("FROM t WHERE a")
        .doesNotContain("987654", "dollar", "remark", "plain");
    assertThat(line)
        .containsEntry("v", 1)
        .containsEntry("time", "2027-01-01T00:00:00.000Z")
        .containsEntry("sql_sha256", Sha256.hex(sql.getBytes(UTF_8)))
        .containsEntry("duration_ms", new BigDecimal("1.234"))
        .containsEntry("layers", List.of("ast", "role"));
  }

  @Test
  void writesTheLineThatTheDocsShow() throws IOException {
    try (AuditLog log = AuditLog.open(file)) {
      log.append(Logs.call("test", "SELECT id FROM patients WHERE name = 'Patient A'"));
    }
    String shown =
        Files.readAllLines(Path.of(System.getProperty("readproof.home"), "docs/audit-log.md"))
            .stream()
            .filter(line -> line.startsWith("{"))
            .findFirst()
            .orElseThrow();
    assertThat(Logs.records(file).get(0))
        .usingRecursiveComparison()
        .ignoringFields("log", "hash")
        .isEqualTo(Json.readObject(shown));
    Files.writeString(file, shown);
    assertIntact(1);
  }

  @Test
  void clientTextStaysOneBoundedLineOfText() throws IOException {
    String client = "a\n\"},\"hash\":\"x\u001B[2J\u009B\u2028\u202E\uD800é" + "😀".repeat(9_000);
    try (AuditLog log = AuditLog.open(file)) {
      log.append(Logs.call(client, "SELECT \"" + "\u0001".repeat(900_000) + "\""));
      log.append(Logs.call(client, "SELECT \"" + "\u202E".repeat(900_000) + "\""));
    }
    Logs.write(file, 1);
    assertThat(Files.readString(file)).doesNotContain("\u001B", "\u009B", "\u2028", "\u202E");
    assertThat((String) Logs.records(file).get(0).get("client"))
        .startsWith("a\n\"},\"hash\":\"x")
        .contains("é😀")
        .endsWith(" more]")
        .hasSizeLessThan(400);
    assertIntact(3);
  }

  @Test
  void isPrivateEvenIfTheFileWasNot() throws IOException {
    try (AuditLog log = AuditLog.open(file)) {
      assertThat(mode()).isEqualTo("rw-------");
      Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-rw-rw-"));
      Logs.append(log, 1);
      assertThat(mode()).isEqualTo("rw-------");
    }
  }

  @Test
  void leavesAloneWhatIsNoLog() throws IOException {
    for (String content : List.of("notes\n", "notes", "{\"v\":2,\"log\":\"x\"}\n")) {
      Files.writeString(file, content);
      String mode = mode();
      assertThatThrownBy(() -> AuditLog.open(file)).hasMessageContaining("other than an audit log");
      assertThat(file).hasContent(content);
      assertThat(mode()).isEqualTo(mode);
    }
    assertThatThrownBy(() -> AuditLog.open(folder)).hasMessageContaining("not a regular file");
    assertThatThrownBy(() -> AuditLog.open(folder.resolve("no/log")))
        .hasMessageContaining("no such file or folder");
  }

  @Test
  void goesOnAfterAWriteCutShortAtAnyByte() throws IOException {
    Logs.write(file, 2);
    byte[] whole = Files.readAllBytes(file);
    for (int length = 1; length < whole.length; length++) {
      byte[] cut = Arrays.copyOf(whole, length);
      Files.write(file, cut);
      assertThat(Logs.check(file).findings()).as("cut at %d", length).isEmpty();
      Logs.write(file, 1);
      assertThat(Files.readAllBytes(file)).startsWith(cut);
      assertIntact((length + 1) * 2 / whole.length + 1);
    }
  }

  @Test
  void goesOnAfterTheRepairIsCutShortToo() throws IOException {
    Logs.write(file, 1);
    Files.writeString(file, "{\"v\":1,\"log\":\"ab\n{\"v\"\0\0\0", StandardOpenOption.APPEND);
    Logs.write(file, 1);
    assertIntact(2);
    assertThat(Logs.check(file).notes()).singleElement().asString().contains(":2: note");
  }

  @Test
  void threadsAndLogsShareOneChain() {
    try (AuditLog one = AuditLog.open(file);
        AuditLog two = AuditLog.open(file)) {
      IntStream.range(0, 8).parallel().forEach(i -> Logs.append(i % 2 == 0 ? one : two, 50));
    }
    assertIntact(400);
  }

  @Test
  void anInterruptedCallIsStillLogged() {
    try (AuditLog log = AuditLog.open(file)) {
      Thread.currentThread().interrupt();
      try {
        Logs.append(log, 1);
      } finally {
        assertThat(Thread.interrupted()).isTrue();
      }
      Logs.append(log, 1);
    }
    assertIntact(2);
  }

  @Test
  void theChainCrossesARotation() throws IOException {
    Path rotated = folder.resolve("audit.log.1");
    try (AuditLog one = AuditLog.open(file);
        AuditLog two = AuditLog.open(file)) {
      Logs.append(one, 1);
      Logs.append(two, 2);
      Files.move(file, rotated);
      Logs.append(one, 1);
      Logs.append(two, 1);
    }
    assertThat(Logs.records(file))
        .hasSize(2)
        .first()
        .extracting("prev")
        .isEqualTo(Logs.head(rotated));
    assertThat(Logs.check(file, rotated).findings()).isEmpty();
    assertThat(LogCheck.of(List.of(file), List.of(Logs.head(rotated))).findings()).isEmpty();
  }

  @Test
  void deletingOrCuttingAnOpenLogShows() throws IOException {
    try (AuditLog log = AuditLog.open(file)) {
      Logs.append(log, 3);
      Files.write(file, Files.readAllLines(file).subList(0, 1));
      Logs.append(log, 1);
      assertThat(Logs.check(file).findings()).singleElement().asString().contains("records 2 to 3");
      Files.delete(file);
      Logs.append(log, 1);
      assertThat(Logs.check(file).findings()).singleElement().asString().contains("missing-file");
      Files.write(file, new byte[0]);
      Logs.append(log, 1);
      assertThat(Logs.check(file).findings()).singleElement().asString().contains("missing-file");
    }
  }

  @Test
  void refusesWhileItCannotWriteAndThenRecovers() throws IOException {
    try (AuditLog log = AuditLog.open(file)) {
      Files.delete(file);
      Files.createDirectory(file);
      assertThatThrownBy(() -> Logs.append(log, 1))
          .isInstanceOfSatisfying(
              Refusal.class, e -> assertThat(e.rule()).isEqualTo("audit-log-unwritable"));
      Files.delete(file);
      Logs.append(log, 1);
    }
    assertIntact(1);
  }

  private void assertIntact(long records) {
    LogCheck check = Logs.check(file);
    assertThat(check.findings()).isEmpty();
    assertThat(check.chains().get(0).records()).isEqualTo(records);
  }

  private String mode() throws IOException {
    return PosixFilePermissions.toString(Files.getPosixFilePermissions(file));
  }
}
