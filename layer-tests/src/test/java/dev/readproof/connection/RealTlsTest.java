package dev.readproof.connection;

import static dev.readproof.connection.Connected.refusal;
import static dev.readproof.connection.Connected.value;
import static org.assertj.core.api.Assertions.assertThat;

import dev.readproof.gate.testdb.DisposablePostgres;
import dev.readproof.support.TestDatabase;
import dev.readproof.support.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The server's certificate names localhost and db.test, and not 127.0.0.1. */
class RealTlsTest {
  private static final String ENCRYPTED =
      "SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()";

  @TempDir static Path folder;
  private static DisposablePostgres postgres;
  private static Identity server;
  private static Identity rsaClient;
  private static Identity ecClient;

  @BeforeAll
  static void start() throws Exception {
    server = Identity.create(folder, "server", "EC", "CN=db.test");
    rsaClient = Identity.create(folder, "rsa", "RSA", "CN=by_certificate,O=rsa");
    ecClient = Identity.create(folder, "ec", "EC", "CN=by_certificate,O=ec");
    postgres =
        DisposablePostgres.start(
            TestDatabase.MAJOR, Map.of("password_encryption", "scram-sha-256"));
    for (String login : List.of("reader", "tls_only", "by_certificate", "trusted")) {
      new TestDatabase(postgres, "postgres").createLogin(login);
    }
    postgres.execute("postgres", "REVOKE CREATE ON SCHEMA public FROM PUBLIC");
    postgres.stop();
    Path data = postgres.dataDirectory();
    Files.copy(server.certificate(), data.resolve("server.crt"));
    Files.copy(server.key(), data.resolve("server.key"));
    Files.writeString(
        data.resolve("clients.crt"),
        Files.readString(rsaClient.certificate()) + Files.readString(ecClient.certificate()));
    Files.writeString(
        data.resolve("postgresql.auto.conf"), "ssl = on\nssl_ca_file = 'clients.crt'\n");
    Files.writeString(
        data.resolve("pg_hba.conf"),
        """
        hostssl all by_certificate  127.0.0.1/32 cert
        hostssl all tls_only        127.0.0.1/32 scram-sha-256
        host    all trusted         127.0.0.1/32 trust
        host    all reader,postgres 127.0.0.1/32 scram-sha-256
        """);
    Connected.handOver(data);
    postgres.resume();
  }

  @AfterAll
  static void stop() {
    postgres.close();
  }

  private static String url(String login, String host, String parameters) {
    return postgres.url(login, "postgres").replace("127.0.0.1", host) + "?" + parameters;
  }

  private static String trusting(Identity authority) {
    return "sslrootcert=" + authority.certificate();
  }

  @Test
  void theLoginsTimeZoneHoldsInsideTls() {
    postgres.execute("postgres", "ALTER ROLE tls_only SET timezone = 'Asia/Tokyo'");
    assertThat(value(url("tls_only", "localhost", ""), "SHOW timezone")).isEqualTo("Asia/Tokyo");
    // Else it would be the one that the catalog has, where the server's own file does not show.
    String source = "SELECT source FROM pg_settings WHERE name = 'TimeZone'";
    assertThat(value(url("tls_only", "localhost", ""), source)).isEqualTo("user");
  }

  @Test
  void eachModeDoesWhatItSays() {
    assertThat(value(url("reader", "localhost", ""), ENCRYPTED)).isEqualTo("f");
    assertThat(value(url("tls_only", "localhost", ""), ENCRYPTED)).isEqualTo("t");
    assertThat(value(url("reader", "localhost", "sslmode=prefer"), ENCRYPTED)).isEqualTo("t");
    assertThat(value(url("reader", "127.0.0.1", "sslmode=require"), ENCRYPTED)).isEqualTo("t");
    assertThat(
            value(url("reader", "127.0.0.1", "sslmode=verify-ca&" + trusting(server)), ENCRYPTED))
        .isEqualTo("t");
    assertThat(value(url("reader", "localhost", trusting(server)), ENCRYPTED)).isEqualTo("t");
    assertThat(refusal(url("tls_only", "localhost", "sslmode=disable")).sqlstate())
        .isEqualTo("28000");
  }

  @Test
  void directNegotiationWorksWhereTheServerHasIt() {
    String url = url("reader", "localhost", "sslnegotiation=direct");
    if (TestDatabase.MAJOR >= 17) {
      assertThat(value(url, ENCRYPTED)).isEqualTo("t");
    } else {
      assertThat(refusal(url).rule()).isEqualTo("connection");
    }
  }

  @Test
  void anUnprovenServerIsRefused() {
    for (String url :
        List.of(
            url("reader", "127.0.0.1", "sslmode=verify-full&" + trusting(server)),
            url("reader", "localhost", "sslmode=verify-full&" + trusting(ecClient)),
            url("reader", "localhost", "sslmode=require&" + trusting(ecClient)),
            url("reader", "localhost", "sslrootcert=system"),
            url("reader", "localhost", "sslaccept=strict"),
            TestDatabase.create("").readerUrl() + "?sslmode=verify-full")) {
      assertThat(refusal(url).hint()).as(url).contains("sslrootcert=FILE");
    }
  }

  @Test
  void theSystemsAuthoritiesFollowOpenSslsVariable() {
    Map<String, String> variables = Map.of("SSL_CERT_FILE", server.certificate().toString());
    assertThat(value(url("reader", "localhost", "sslrootcert=system"), variables, ENCRYPTED))
        .isEqualTo("t");
  }

  @Test
  void channelBindingAndRequireAuthHold() {
    assertThat(value(url("reader", "localhost", "channel_binding=require"), ENCRYPTED))
        .isEqualTo("t");
    assertThat(value(url("trusted", "localhost", "sslmode=require"), ENCRYPTED)).isEqualTo("t");
    assertThat(refusal(url("trusted", "localhost", "channel_binding=require")).hint())
        .contains("channel_binding");
    assertThat(value(url("reader", "localhost", "require_auth=scram-sha-256"), "SELECT 1"))
        .isEqualTo("1");
    assertThat(refusal(url("trusted", "localhost", "require_auth=scram-sha-256")).getMessage())
        .contains("requireAuth");
  }

  @Test
  void aClientCertificateLogsIn() throws IOException {
    String login =
        "host=localhost dbname=postgres user=by_certificate port=" + postgres.port() + " ";
    String archive = rsaClient.archive() + " sslpassword=" + Identity.PASSWORD;
    for (String settings :
        List.of(
            "sslcert=" + rsaClient.certificate() + " sslkey=" + rsaClient.key(),
            "sslcert="
                + ecClient.certificate()
                + " sslkey="
                + ecClient.key()
                + " "
                + trusting(server),
            "sslkey=" + archive,
            "sslaccept=strict sslcert=" + server.certificate() + " sslidentity=" + archive)) {
      assertThat(value(login + settings, "SELECT current_user")).isEqualTo("by_certificate");
    }
    assertThat(refusal(login + "sslmode=require").hint()).contains("sslcert and sslkey");
    assertThat(refusal(login + "sslkey=" + rsaClient.archive() + " sslpassword=wrong").hint())
        .contains("sslpassword");
    Path traditional = Identity.pem(folder.resolve("old.key"), "RSA PRIVATE KEY", new byte[9]);
    assertThat(
            refusal(login + "sslcert=" + rsaClient.certificate() + " sslkey=" + traditional).hint())
        .contains("openssl pkcs8");
  }

  @Test
  void anotherHostGetsVerifiedTlsByDefault() throws IOException {
    Path hosts = Files.writeString(folder.resolve("hosts"), "127.0.0.1 db.test other.test\n");
    String java =
        "-Djdk.net.hosts.file=%s -Djavax.net.ssl.trustStore=%s -Djavax.net.ssl.trustStorePassword=%s"
            .formatted(hosts, server.archive(), Identity.PASSWORD);
    Map<String, String> variables =
        Map.of(
            "JAVA_TOOL_OPTIONS",
            java,
            "HOME",
            folder.toString(),
            "SSL_CERT_FILE",
            ecClient.certificate().toString(),
            "TRUSTED",
            url("reader", "db.test", ""),
            "MISNAMED",
            url("reader", "other.test", ""),
            "PLAIN",
            TestDatabase.create("").readerUrl().replace("127.0.0.1", "db.test"));
    try (TestServer readproof =
        TestServer.start(
            variables,
            "serve",
            "--database=trusted=TRUSTED",
            "--database=misnamed=MISNAMED",
            "--database=plain=PLAIN")) {
      assertThat(readproof.call("run_select", "database", "trusted", "sql", ENCRYPTED).text())
          .contains("[[true]]");
      for (String database : List.of("misnamed", "plain")) {
        assertThat(
                readproof.call("list_tables", "database", database).error().get("hint").asString())
            .contains(
                "verified TLS by default", "sslrootcert=", "sslmode=require", "sslmode=disable");
      }
    }
  }
}
