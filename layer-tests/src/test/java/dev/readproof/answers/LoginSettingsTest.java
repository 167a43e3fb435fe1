package dev.readproof.answers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.readproof.gate.testdb.DisposablePostgres;
import dev.readproof.support.TestDatabase;
import dev.readproof.support.TestServer;
import dev.readproof.support.TestServer.Answer;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** Queries run under the settings that psql would get. */
class LoginSettingsTest {
  private static final String SETTINGS =
      "SELECT timestamptz '2026-03-01 08:00+09'::date, '01/02/2026'::date, current_setting('TimeZone')";

  @Test
  void theServersOwnFileCountsAndTheModelIsTold() {
    Map<String, String> file = Map.of("timezone", "Asia/Tokyo", "datestyle", "German");
    try (DisposablePostgres postgres = DisposablePostgres.start(TestDatabase.MAJOR, file);
        TestServer server = TestServer.serve(plainLogin(postgres), "--tools=query,say_hello")) {
      JsonNode reply = server.select(SETTINGS).json();
      assertThat(reply.get("rows")).hasToString("[[\"01.03.2026\",\"01.02.2026\",\"Asia/Tokyo\"]]");
      assertThat(reply.at("/notes/0").asString()).contains("German, DMY");
      assertThat(server.initialize("2025-06-18").get("instructions").asString())
          .contains("time zone Asia/Tokyo");
      assertThat(server.call("say_hello").json().get("timezone").asString())
          .isEqualTo("Asia/Tokyo");
    }
  }

  private static String plainLogin(DisposablePostgres postgres) {
    return TestDatabase.create(postgres, "").readerUrl();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ''                                 | ''            | jit=on       | 2026-03-01 | Asia/Tokyo
          ?options=-c%20timezone%3DEurope/Rome | ''          | jit=on       | 2026-03-01 | Europe/Rome
          ?options=-c%20timezone%3DEurope/Rome | America/Lima | jit=on      | 2026-02-28 | America/Lima
          ?TimeZone=Europe/Rome              | America/Lima  | TimeZone=UTC | 2026-02-28 | UTC
          """)
  void theNearestPlaceThatNamesAZoneWins(
      String inUrl, String pgtz, String setting, String day, String zone) {
    TestDatabase database = TestDatabase.create("");
    database.execute(
        "ALTER DATABASE %1$s SET timezone = 'Asia/Tokyo'; ALTER DATABASE %1$s SET datestyle = 'ISO, DMY'"
            .formatted(database.name()));
    Map<String, String> variables =
        Map.of("DATABASE_URL", database.readerUrl() + inUrl, "PGTZ", pgtz);
    try (TestServer server = TestServer.start(variables, "serve", "--setting", setting)) {
      assertThat(server.select(SETTINGS).json().get("rows"))
          .hasToString("[[\"%s\",\"2026-02-01\",\"%s\"]]", day, zone);
    }
  }

  @Test
  void aSqlAsciiDatabaseIsReadInTheClientEncoding() {
    TestDatabase database = Encoded.database("SQL_ASCII");
    database.execute(
        """
        DO $$ BEGIN
          EXECUTE format(E'CREATE TABLE caf\\xe9 AS SELECT %L AS w', convert_from('\\x7468e9', 'SQL_ASCII'));
        END $$""");
    database.execute("GRANT SELECT ON ALL TABLES IN SCHEMA public TO " + database.reader());
    try (TestServer server = TestServer.serve(database.readerUrl() + "?client_encoding=latin1")) {
      Answer found =
          server.call(
              "run_select", "sql", "SELECT w FROM café WHERE w = $1", "params", List.of("thé"));
      assertThat(found.json().get("rows")).hasToString("[[\"thé\"]]");
      assertThat(server.call("list_tables").text()).contains("café");
      // As a question mark, this name would be an operator that the AST layer never saw.
      assertThat(server.select("SELECT '€'").error().get("message").asString())
          .contains("client_encoding");
    }
    try (TestServer server = TestServer.serve(database.readerUrl() + "?client_encoding=SJIS")) {
      assertThat(server.select("SELECT 1").text()).contains("client_encoding SJIS");
    }
  }

  @Test
  void saysWhereItReadsAStringOtherwiseThanPsql() {
    TestDatabase database = TestDatabase.create(18, "");
    database.execute("ALTER ROLE " + database.reader() + " SET standard_conforming_strings = off");
    try (TestServer server = TestServer.serve(database.readerUrl())) {
      JsonNode reply = server.select("SELECT length('a\\n')").json();
      assertThat(reply.get("rows")).hasToString("[[3]]");
      assertThat(reply.at("/notes/0").asString()).contains("standard_conforming_strings");
      assertThat(server.select("SELECT 'a'").json().has("notes")).isFalse();
    }
  }
}
