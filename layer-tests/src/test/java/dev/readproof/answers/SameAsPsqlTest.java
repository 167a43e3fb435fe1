package dev.readproof.answers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import dev.readproof.gate.testdb.DisposablePostgres;
import dev.readproof.json.ExactJson;
import dev.readproof.schema.SampleDatabases;
import dev.readproof.support.TestDatabase;
import dev.readproof.support.TestServer;
import dev.readproof.support.TestServer.Answer;
import dev.readproof.text.Resources;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** Every cell of every query is what psql prints, given the same URL and variables. */
@Tag("external")
class SameAsPsqlTest {
  private static final String UNLIKE_ANY_DATABASE = "-Duser.timezone=Pacific/Chatham";
  private static final TestDatabase TYPES = TestDatabase.create(resource("every-type.sql"));
  private static final TestDatabase PAGILA = SampleDatabases.pagila();
  private static final TestDatabase CHINOOK = SampleDatabases.chinook();

  @Test
  void theGeneratedValuesCoverEveryBuiltInType() {
    assertThat(TYPES.value(resource("types-left-out.sql"))).isNull();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          DATABASE | Asia/Tokyo          | ISO,DMY      | iso_8601         | extra_float_digits=3
          ROLE     | America/St_Johns    | SQL,DMY      | sql_standard     | extra_float_digits=-3
          options  | Australia/Lord_Howe | German       | postgres_verbose | bytea_output=escape
          PGTZ     | Asia/Kathmandu      | Postgres,YMD | postgres         | xmlbinary=hex
          """)
  void underSettings(String place, String zone, String dates, String intervals, String other)
      throws IOException {
    List<String> settings =
        List.of("timezone=" + zone, "datestyle=" + dates, "intervalstyle=" + intervals, other);
    Map<TestDatabase, String> queries =
        Map.of(TYPES, "dates.sql", PAGILA, "pagila.sql", CHINOOK, "chinook.sql");
    for (TestDatabase database : List.of(TYPES, PAGILA, CHINOOK)) {
      database.execute(
          "ALTER DATABASE %s RESET ALL; ALTER ROLE %s RESET ALL"
              .formatted(database.name(), database.reader()));
      Map<String, String> variables = new HashMap<>();
      switch (place) {
        case "options" -> variables.put("PGOPTIONS", "-c " + String.join(" -c ", settings));
        case "PGTZ" -> variables.putAll(Map.of("PGTZ", zone, "PGDATESTYLE", dates));
        default -> {
          String target = place.equals("ROLE") ? database.reader() : database.name();
          for (String setting : settings) {
            database.execute(
                "ALTER " + place + " " + target + " SET " + setting.replace("=", "='") + "'");
          }
        }
      }
      List<String> all = new ArrayList<>(everyTable(database));
      all.addAll(List.of(resource(queries.get(database)).strip().split(";\n")));
      compare(database.readerUrl(), variables, StandardCharsets.UTF_8, all);
    }
  }

  @Test
  void underTheServersOwnFile() throws IOException {
    Map<String, String> file =
        Map.of("timezone", "America/Sao_Paulo", "log_timezone", "UTC", "datestyle", "SQL,YMD");
    try (DisposablePostgres postgres = DisposablePostgres.start(TestDatabase.MAJOR, file)) {
      TestDatabase database = TestDatabase.create(postgres, resource("every-type.sql"));
      compare(database.readerUrl(), Map.of(), StandardCharsets.UTF_8, everyTable(database));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "LATIN1, UTF8, UTF-8, Grüße à ÿ",
    "LATIN1, LATIN1, ISO-8859-1, Grüße à ÿ",
    "UTF8, LATIN9, ISO-8859-15, Œuvre à 5 €",
    "WIN1251, KOI8R, KOI8-R, Съешь ещё",
    "EUC_JP, UTF8, UTF-8, 表計算ソフト",
    "SQL_ASCII, UTF8, UTF-8, Grüße 😀",
    "SQL_ASCII, LATIN1, ISO-8859-1, Grüße à ÿ",
    "SQL_ASCII, WIN1251, windows-1251, Съешь ещё",
    "SQL_ASCII, EUC_JP, EUC-JP, 表計算ソフト"
  })
  void underEncodings(String stored, String client, Charset charset, String text)
      throws IOException {
    TestDatabase database = Encoded.database(stored);
    Map<String, String> variables = Map.of("PGCLIENTENCODING", client);
    String fill = "CREATE TABLE \"%1$s\" AS SELECT '%1$s' AS t; GRANT SELECT ON \"%1$s\" TO PUBLIC";
    Psql.run(database.superuserUrl(), variables, charset, List.of(fill.formatted(text)));
    String read =
        "SELECT t, t = '%1$s', length(t), octet_length(t), md5(t), ARRAY[t], to_json(t) FROM \"%1$s\"";
    compare(database.readerUrl(), variables, charset, List.of(read.formatted(text)));
  }

  private static List<String> everyTable(TestDatabase database) {
    String queries =
        database.value(
            """
            SELECT string_agg(format('SELECT * FROM %s AS t ORDER BY t::text COLLATE "C" LIMIT 1000',
                                     oid::regclass), ';')
            FROM pg_class WHERE relnamespace = 'public'::regnamespace AND relkind IN ('r', 'p', 'v')
              AND NOT relispartition""");
    return List.of(queries.split(";"));
  }

  private static void compare(
      String url, Map<String, String> variables, Charset charset, List<String> queries)
      throws IOException {
    var expected = Psql.run(url, variables, charset, queries);
    Map<String, String> ours = new HashMap<>(variables);
    ours.putAll(Map.of("DATABASE_URL", url, "READPROOF_JAVA_OPTS", UNLIKE_ANY_DATABASE));
    // The samples are loaded as they come, and Pagila's functions would fail the audit.
    String[] serve = {
      "serve", "--max-rows=1000", "--max-bytes=5000000", "--timeout=1m", "--disable-layer=role"
    };
    try (TestServer server = TestServer.start(ours, serve)) {
      for (int i = 0; i < queries.size(); i++) {
        Answer answer = server.select(queries.get(i));
        assertThat(answer.json().get("truncated").asBoolean()).as(queries.get(i)).isFalse();
        assertSame(queries.get(i), answer, expected.get(i));
      }
    }
  }

  private static void assertSame(String sql, Answer answer, List<List<@Nullable String>> expected) {
    JsonNode columns = answer.json().get("columns");
    // This reader leaves each number as it was written.
    List<?> rows = (List<?>) ((Map<?, ?>) ExactJson.orNull(answer.text())).get("rows");
    assertThat(rows).as(sql).isNotEmpty().hasSameSizeAs(expected);
    for (int row = 0; row < rows.size(); row++) {
      List<?> cells = (List<?>) rows.get(row);
      assertThat(cells).hasSameSizeAs(expected.get(row));
      for (int column = 0; column < cells.size(); column++) {
        Object ours = cells.get(column);
        String theirs = expected.get(row).get(column);
        if (columns.get(column).get("type").asString().matches("jsonb?")) {
          ours = ExactJson.write(ours);
          theirs = ExactJson.write(theirs == null ? null : ExactJson.orNull(theirs));
        } else if (ours instanceof Boolean truth) {
          ours = truth ? "t" : "f";
        }
        if (!Objects.equals(Objects.toString(ours, null), theirs)) {
          fail(
              "%s: row %d of %s is %s, but %s in psql",
              sql, row, columns.get(column), ours, theirs);
        }
      }
    }
  }

  private static String resource(String name) {
    return Resources.read(SameAsPsqlTest.class, name);
  }
}
