package dev.readproof.connection;

import static dev.readproof.connection.Parsed.endpoint;
import static dev.readproof.connection.Parsed.properties;
import static dev.readproof.connection.Parsed.refusal;
import static org.assertj.core.api.Assertions.assertThat;

import dev.readproof.postgres.Endpoint;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LibpqFilesTest {
  @TempDir Path home;

  private Path save(String name, String text) throws IOException {
    Path file = Files.writeString(home.resolve(name), text);
    return Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-------"));
  }

  @Test
  void takesTheFirstMatchingPassword() throws IOException {
    save(
        ".pgpass",
        "\uFEFFa:5432:db:u:first \r\n#b:*:*:*:no\r\n\r\n\\:\\:1:*:*:u:a\\:b\\\\\r\n*:*:*:u:any\r\n");
    assertThat(properties("postgres://u@a/db", "HOME", home)).containsEntry("password", "first");
    assertThat(properties("postgres://u@[::1]/db", "HOME", home))
        .containsEntry("password", "a:b\\");
    assertThat(properties("postgres://u@b,c/db", "HOME", home)).containsEntry("password", "any");
    assertThat(properties("postgres://v@a/db", "HOME", home)).containsEntry("password", "");
    assertThat(properties("postgres://u:own@a/db", "HOME", home)).containsEntry("password", "own");
    assertThat(refusal("postgres://u@a,b/db", "HOME", home).getMessage()).contains("one password");
  }

  @Test
  void ignoresAPasswordFileThatOthersMayReadAndSaysSo() throws IOException {
    Path file = save("passwords", "*:*:*:*:pw");
    assertThat(properties("host=h", "PGPASSFILE", file)).containsEntry("password", "pw");
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-r--r--"));
    Endpoint endpoint = endpoint("host=h", "PGPASSFILE", file);
    assertThat(endpoint.properties()).containsEntry("password", "");
    assertThat(endpoint.failureHint().of("28P01", "")).contains(file + " was ignored");
  }

  @Test
  void aServiceRanksBetweenTheStringAndTheVariables() throws IOException {
    save(
        ".pg_service.conf",
        "\uFEFF[shop]\r\n# note\r\n host = db.test \r\nport=1\r\nuser=ann\r\n\r\n[other]\r\nport=2");
    Endpoint endpoint =
        endpoint("service=shop user=bob", "HOME", home, "PGPORT", "3", "PGDATABASE", "db");
    assertThat(endpoint.jdbcUrl()).isEqualTo("jdbc:postgresql://db.test:1/db");
    assertThat(endpoint.properties()).containsEntry("user", "bob");
  }

  @Test
  void aServiceMustExistAndPassTheAllowList() throws IOException {
    save("pg_service.conf", "[bad]\nsocketFactory=x.Y\n");
    assertThat(refusal("service=bad", "PGSYSCONFDIR", home).rule())
        .isEqualTo("connection-unsupported");
    assertThat(refusal("service=absent", "PGSYSCONFDIR", home).getMessage())
        .contains("\"absent\" is not in");
  }
}
