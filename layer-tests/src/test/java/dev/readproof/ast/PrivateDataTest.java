package dev.readproof.ast;

import static dev.readproof.gate.testdb.DisposablePostgres.SUPERUSER;
import static org.assertj.core.api.Assertions.assertThat;

import dev.readproof.error.Refusal;
import dev.readproof.gate.testdb.DisposablePostgres;
import dev.readproof.layers.ast.AstLayer;
import dev.readproof.postgres.Row;
import dev.readproof.postgres.Rows;
import dev.readproof.support.HttpServer;
import dev.readproof.support.TestDatabase;
import dev.readproof.support.TestServer;
import dev.readproof.text.Resources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Other callers' SQL and the catalog's secrets, for a login that PostgreSQL shows them to. */
class PrivateDataTest {
  private static final String PRIVATE = "CANARY|SCRAM-SHA-256\\$|md5[0-9a-f]{32}";
  private static final Map<String, String> SETTINGS =
      Map.of(
          "shared_preload_libraries", "pg_stat_statements",
          "primary_conninfo", "password=CANARY",
          "archive_command", "CANARY");

  @Test
  void isNeverShown() throws IOException, SQLException {
    isNeverShownOn(TestDatabase.MAJOR);
  }

  @Tag("external")
  @ParameterizedTest
  @ValueSource(ints = {13, 14, 15, 16, 17, 19})
  void isNeverShownOn(int major) throws IOException, SQLException {
    try (DisposablePostgres postgres = DisposablePostgres.start(major, SETTINGS)) {
      TestDatabase database = withSecrets(postgres, major);
      String toast = toastOfMail(database);
      try (Connection other = database.connect(database.reader());
          Statement statement = other.createStatement();
          Guarded reader = guard(database, database.reader());
          Guarded superuser = guard(database, SUPERUSER)) {
        statement.execute("SELECT 1 AS \"CANARY\" FROM pg_ts_parser");
        for (Guarded guarded : List.of(reader, superuser)) {
          guarded.unguarded("PREPARE earlier AS SELECT 'CANARY'");
          guarded.unguarded("DECLARE held CURSOR WITH HOLD FOR SELECT 'CANARY'");
        }
        SoftAssertions softly = new SoftAssertions();
        String outcome = "";
        for (String line : Resources.read(getClass(), "private.txt").split("\n+", 0)) {
          String sql =
              line.replaceFirst("^(14\\+ )?(superuser )?", "").replace("TOAST_TABLE", toast);
          if (line.startsWith("[")) {
            outcome = line.substring(1, line.length() - 1);
          } else if (major > 13 || !line.startsWith("14+")) {
            check(softly, line.contains("superuser ") ? superuser : reader, sql, outcome);
          }
        }
        // The function stands in for a monitor that cannot be installed here, and has only its
        // name.
        softly.assertThat(reader.outcome("SELECT aurora_stat_activity(1)")).isEqualTo("others-sql");
        checkDefiners(softly, database);
        checkWholeSchema(softly, postgres);
        softly.assertAll();
      }
      assertThat(database.value(Resources.read(getClass(), "private-views.sql"))).isNull();
    }
  }

  /** This login sees no secret row itself. */
  private static void checkDefiners(SoftAssertions softly, TestDatabase database) {
    database.execute("DELETE FROM pg_statistic WHERE starelid = 'pg_foreign_server'::regclass");
    database.createLogin("plain");
    try (Guarded plain = guard(database, "plain")) {
      check(softly, plain, "SELECT shown()", "secret-setting");
      check(softly, plain, "SELECT sampled()", "secret-sample");
    }
  }

  private static void checkWholeSchema(SoftAssertions softly, DisposablePostgres postgres) {
    TestDatabase database = TestDatabase.create(postgres, "CREATE EXTENSION pg_stat_statements");
    try (Guarded guarded = guard(database, SUPERUSER)) {
      check(softly, guarded, "SELECT schema_to_xml('public', true, true, '')", "others-sql");
    }
  }

  private static Guarded guard(TestDatabase database, String login) {
    return new Guarded(database, login, new AstLayer(Set.of(), true));
  }

  /** A refused query must show private data without the layer, and a served one must not. */
  private static void check(SoftAssertions softly, Guarded guarded, String sql, String outcome) {
    softly.assertThat(guarded.outcome(sql)).as(sql).isEqualTo(outcome);
    if (outcome.equals("ran")) {
      softly.assertThat(shown(guarded, sql)).as(sql).doesNotContainPattern(PRIVATE);
    } else {
      softly.assertThat(shown(guarded, sql)).as("control: " + sql).containsPattern(PRIVATE);
    }
  }

  /** All that the query gives without the layer, in its rows or its error. */
  private static String shown(Guarded guarded, String sql) {
    try {
      Rows rows = guarded.unguarded(sql);
      StringBuilder text = new StringBuilder();
      for (Row row : rows.rows()) {
        for (int column = 0; column < rows.columns().size(); column++) {
          text.append(row.text(column)).append(' ');
        }
      }
      return text.toString();
    } catch (Refusal error) {
      return error.getMessage();
    }
  }

  private static TestDatabase withSecrets(DisposablePostgres postgres, int major)
      throws IOException {
    TestDatabase database =
        TestDatabase.create(postgres, Resources.read(PrivateDataTest.class, "private.sql"));
    database.execute("GRANT pg_monitor TO " + database.reader());
    if (major > 13) {
      database.execute(Resources.read(PrivateDataTest.class, "private-atomic.sql"));
      database.execute("GRANT pg_read_all_data TO " + database.reader());
    } else {
      database.execute(
          "GRANT SELECT ON ALL TABLES IN SCHEMA pg_catalog TO R; GRANT USAGE ON SCHEMA pg_toast TO R"
                  .replace("TO R", "TO " + database.reader())
              + ("; GRANT SELECT ON " + toastOfMail(database) + " TO " + database.reader()));
    }
    // Neither file is loaded again, but the views read both as they are now.
    database.execute("ALTER SYSTEM SET restore_command = 'CANARY'");
    Files.writeString(
        Path.of(database.value("SHOW hba_file")),
        "\nhost none none 127.0.0.1/32 ident map=CANARY\n",
        StandardOpenOption.APPEND);
    return database;
  }

  private static String toastOfMail(TestDatabase database) {
    return database.value("SELECT reltoastrelid::regclass FROM pg_class WHERE relname = 'mail'");
  }

  @Tag("external")
  @Test
  void aSampleIsGuardedFromTheMomentThatAnalyzeTakesIt() {
    TestDatabase database = TestDatabase.create("CREATE FOREIGN DATA WRAPPER wrapper");
    String sql = "SELECT most_common_vals FROM pg_stats WHERE attname = 'srvoptions'";
    try (Guarded guarded = guard(database, database.reader())) {
      assertThat(guarded.outcome(sql)).isEqualTo("ran");
      assertThat(guarded.outcome("SELECT * FROM pg_settings")).isEqualTo("ran");
      assertThat(guarded.outcome("SELECT table_to_xml('none', true, true, '')")).isEqualTo("42P01");
      database.execute(
          """
          CREATE SERVER a FOREIGN DATA WRAPPER wrapper OPTIONS (dsn 'CANARY');
          CREATE SERVER b FOREIGN DATA WRAPPER wrapper OPTIONS (dsn 'CANARY');
          ANALYZE pg_foreign_server""");
      assertThat(guarded.outcome(sql)).isEqualTo("secret-sample");
      assertThat(shown(guarded, sql)).contains("CANARY");
    }
  }

  @Test
  void onlyAServerOverHttpWithholdsSql() {
    TestDatabase database = TestDatabase.create("");
    String sql = "SELECT query FROM pg_stat_activity WHERE pid = pg_backend_pid()";
    try (HttpServer http = HttpServer.serve(database.readerUrl());
        TestServer stdio = TestServer.serve(database.readerUrl())) {
      assertThat(http.send(HttpServer.select(sql)).body()).contains("others-sql", "hint");
      assertThat(stdio.select(sql).json().at("/rows/0/0").asString()).isEqualTo(sql);
    }
  }
}
