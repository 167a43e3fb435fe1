package dev.readproof.serve;

import static org.assertj.core.api.Assertions.assertThat;

import dev.readproof.support.TestDatabase;
import dev.readproof.support.TestServer;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** Values stay exact although the JVM has awkward defaults. */
class ValuesTest {
  private static TestServer server;

  @BeforeAll
  static void start() {
    TestDatabase database = TestDatabase.create("CREATE TYPE mood AS ENUM ('glad')");
    database.execute("ALTER ROLE " + database.reader() + " SET timezone = 'Asia/Tokyo'");
    server =
        TestServer.start(
            Map.of(
                "DATABASE_URL",
                database.readerUrl(),
                "LC_ALL",
                "C",
                "JAVA_TOOL_OPTIONS",
                "-Dfile.encoding=US-ASCII -Duser.timezone=America/Chicago -Duser.language=tr -Duser.country=TR"),
            "serve");
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '`',
      textBlock =
          """
          NULL::int => int4 => null
          true => bool => true
          9007199254740992 => int8 => 9007199254740992
          9007199254740993 => int8 => "9007199254740993"
          -9223372036854775807 - 1 => int8 => "-9223372036854775808"
          9.90 => numeric => "9.90"
          0.1::float8 + 0.2::float8 => float8 => 0.30000000000000004
          1e300::float8 => float8 => 1e+300
          'NaN'::float8 => float8 => "NaN"
          '-Infinity'::float4 => float4 => "-Infinity"
          '{"n": 9007199254740993, "d": 1.10}'::jsonb => jsonb => {"d":1.10,"n":9007199254740993}
          ' [ "a \\" b\\\\", 1E2 ] '::json => json => ["a \\" b\\\\",1E2]
          timestamp '2026-01-01 12:00' => timestamp => "2026-01-01 12:00:00"
          timestamptz '2026-01-01 12:00+02' => timestamptz => "2026-01-01 19:00:00+09"
          date '0044-03-15 BC' => date => "0044-03-15 BC"
          interval '1 month 2 sec' => interval => "1 mon 00:00:02"
          '\\x00ff'::bytea => bytea => "\\\\x00ff"
          ARRAY[1, NULL] => _int4 => "{1,NULL}"
          E'İ😀\\n"' => text => "İ😀\\n\\""
          'glad'::mood => mood => "glad"
          inet '::1' => inet => "::1"
          '{"a":1}'::jsonb ? 'a' => bool => true
          """)
  void isExactEveryTime(String expression, String type, String json) {
    // The driver would switch to binary values once a statement repeats.
    for (int i = 0; i < 7; i++) {
      assertThat(server.select("SELECT " + expression + " AS v").text())
          .isEqualTo(
              "{\"columns\":[{\"name\":\"v\",\"type\":\"%s\"}],\"rows\":[[%s]],\"truncated\":false}",
              type, json);
    }
  }

  @Test
  void keepsColumnsThatShareAName() {
    assertThat(server.select("SELECT 1 a, 2 a").json().get("rows")).hasToString("[[1,2]]");
  }

  @Test
  void bindsParametersAsValues() {
    List<Object> params =
        Arrays.asList(
            "'; DROP TABLE t --",
            41,
            null,
            new BigDecimal("0.10000000000000000001"),
            Map.of("k", 1));
    JsonNode reply =
        server
            .call(
                "run_select",
                "sql",
                "SELECT $1, $2 + 1, $3::int, $4::numeric, $5::jsonb",
                "params",
                params)
            .json();
    assertThat(reply.get("rows"))
        .hasToString("[[\"'; DROP TABLE t --\",42,null,\"0.10000000000000000001\",{\"k\":1}]]");
  }

  @Test
  void passesOnPostgresOwnError() {
    JsonNode error = server.select("SELECT 1 + lower(2)").error();
    assertThat(error.get("layer").asString()).isEqualTo("database");
    assertThat(error.get("sqlstate").asString()).isEqualTo("42883");
    assertThat(error.get("position").asInt()).isEqualTo(12);
    assertThat(error.get("message").asString()).contains("lower(integer)");
    assertThat(error.get("hint").asString()).contains("type casts");
    assertThat(server.select("SELECT $1::int").error().get("hint").asString()).contains("params");
  }
}
