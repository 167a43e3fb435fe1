package dev.readproof.catalog;

import static dev.readproof.gate.testdb.DisposablePostgres.SUPERUSER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.readproof.gate.testdb.DisposablePostgres;
import dev.readproof.privileges.Audit;
import dev.readproof.privileges.Finding;
import dev.readproof.privileges.script.RoleRequest;
import dev.readproof.privileges.script.RoleScript;
import dev.readproof.privileges.visibility.LoginPolicy;
import dev.readproof.support.TestDatabase;
import dev.readproof.support.TestServer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Bytes that PostgreSQL stores, and then refuses to send as UTF-8. */
class BadBytesTest {
  /** A cluster of its own, because a role's name is seen from every database. */
  private static final DisposablePostgres POSTGRES =
      DisposablePostgres.start(TestDatabase.MAJOR, Map.of());

  /** Each ~ becomes the bad byte. */
  private static final String SCHEMA =
      """
      REVOKE CREATE ON SCHEMA public FROM PUBLIC;
      CREATE TYPE mood AS ENUM ('label~');
      CREATE TABLE plain (id int PRIMARY KEY, secret text);
      CREATE TABLE "name~" (id int REFERENCES plain, "email_~" text DEFAULT 'default~', mood mood);
      CREATE TABLE "nameя" (other int, mood mood);
      CREATE FUNCTION has_bad_byte() RETURNS text LANGUAGE sql AS $f$ SELECT 'text~' -- ~ $f$;
      COMMENT ON TABLE "name~" IS 'комментарий~';
      ALTER TABLE "name~" ENABLE ROW LEVEL SECURITY;
      CREATE POLICY "policy~" ON "name~" USING ("email_~" <> 'using~');
      CREATE FUNCTION "function~"() RETURNS text STABLE SECURITY DEFINER LANGUAGE sql
        AS $f$ SELECT 'body~' $f$;
      CREATE ROLE "READER~";
      GRANT "READER~" TO READER;
      GRANT SELECT ON ALL TABLES IN SCHEMA public TO "READER~";
      """
          + (TestDatabase.MAJOR < 15 ? "" : "GRANT SET ON PARAMETER work_mem TO \"READER~\";");

  @AfterAll
  static void stop() {
    POSTGRES.close();
  }

  @ParameterizedTest
  @CsvSource({"SQL_ASCII, e9", "WIN1251, 98"})
  void everyReaderOfTheCatalogReplacesTheByte(String encoding, String badByte) {
    TestDatabase database = create(encoding, badByte);
    try (TestServer server = TestServer.serve(database.readerUrl())) {
      assertThat(server.select("SELECT has_bad_byte() IS NULL, mood FROM \"nameя\"").isError())
          .isFalse();
      assertThat(server.select("SELECT 1").json().at("/rows/0/0").asInt()).isEqualTo(1);
      assertShows(server.call("list_tables"), "name~", "nameя", "комментарий~");
      assertShows(server.call("schema_overview"), "name~", "label~");
      assertShows(
          server.call("describe_table", "table", marked("public.\"name~\"")),
          "комментарий~",
          "email_~",
          "default~",
          "label~",
          "policy~",
          "using~");
      assertShows(server.call("describe_table", "table", "plain"), "name~");
      assertShows(server.call("schema_find", "query", "body"), "function~", "body~");
      assertShows(server.call("schema_functions"), "function~");
      assertShows(server.call("schema_functions", "name", marked("function~")), "body~");
      assertShows(server.call("schema_policies"), "policy~", "using~");
      assertShows(server.call("schema_policies", "table", "plain"), "_reader~");
      assertShows(
          server.call("schema_relations", "table", "plain", "to", marked("name~")), "name~");
      assertShows(server.call("schema_relations", "table", "plain", "column", "id"), "name~");
      assertThat(server.call("describe_table", "table", marked("nam~")).error().toString())
          .contains("unknown-table");
    }

    try (OpenCatalog owner = new OpenCatalog(database.url(SUPERUSER))) {
      assertThat(Audit.run(owner.source(), database.reader()).findings())
          .extracting(Finding::object)
          .contains(marked("public.\"function~\"()"));

      String login = database.name() + "_new";
      String script = roleScript(owner, login, "plain.secret");
      assertThat(script).containsPattern("-- Left out, .*\"name\\?\"");
      database.execute(script);
      assertThat(database.value("SELECT has_table_privilege('" + login + "', 'nameя', 'SELECT')"))
          .isEqualTo("t");
      // The script would name another table, and so withhold nothing.
      assertThatIllegalArgumentException()
          .isThrownBy(() -> roleScript(owner, login, marked("name~.id")))
          .withMessageContaining("Rename that object");
    }

    database.execute(withByte("GRANT DELETE ON \"name~\" TO " + database.reader(), badByte));
    try (OpenCatalog reader = new OpenCatalog(database.readerUrl())) {
      assertThat(Audit.gravestErrors(reader.source()))
          .extracting(Finding::object)
          .containsExactly(marked("public.\"name~\""));
    }
  }

  private static TestDatabase create(String encoding, String badByte) {
    TestDatabase database = new TestDatabase(POSTGRES, "bytes_" + badByte);
    POSTGRES.execute(
        "postgres",
        "CREATE DATABASE %s TEMPLATE template0 ENCODING '%s' LOCALE 'C'"
            .formatted(database.name(), encoding));
    database.createLogin(database.reader());
    database.execute(withByte(SCHEMA.replace("READER", database.reader()), badByte));
    return database;
  }

  /** The driver sends only UTF-8, so the server puts the byte in. */
  private static String withByte(String sql, String badByte) {
    return """
        DO $do$ BEGIN
          EXECUTE replace($sql$%s$sql$, '~', convert_from('\\x%s', getdatabaseencoding()));
        END $do$"""
        .formatted(sql, badByte);
  }

  private static String roleScript(OpenCatalog owner, String login, String deniedColumn) {
    RoleRequest request =
        new RoleRequest(
            LoginPolicy.ofOptions(login, List.of(), List.of(), List.of(deniedColumn), List.of()),
            false,
            false,
            true,
            5,
            Duration.ofSeconds(5));
    return RoleScript.write(owner.source(), request).sql();
  }

  private static void assertShows(TestServer.Answer answer, String... texts) {
    assertThat(answer.json().toString())
        .contains(List.of(texts).stream().map(BadBytesTest::marked).toList());
  }

  private static String marked(String text) {
    return text.replace('~', '\uFFFD');
  }
}
