package dev.readproof.answers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.readproof.support.TestDatabase;
import dev.readproof.support.TestServer;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** Replies that would mislead without a note, and lists as values. */
class NotesTest {
  private static final TestDatabase DATABASE =
      TestDatabase.create(
          """
          CREATE TABLE "User" AS SELECT n, 'u' || n AS "user" FROM generate_series(1, 3) n;
          CREATE TABLE posts AS SELECT ARRAY['a', 'b'] AS tags, '[1, 2]'::jsonb AS doc;
          CREATE TYPE geometry AS ENUM ('0101')""");
  private static final TestServer SERVER = TestServer.serve(DATABASE.readerUrl());

  @AfterAll
  static void stop() {
    SERVER.close();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          SELECT count(*) FROM User | write public."User"
          SELECT count(*) FROM posts, user | write public."User"
          SELECT user FROM "User" | write "user"
          SELECT to_tsvector('english', 'a cat') @@ plainto_tsquery('english', 'the') | NOTICE: text-search query contains only stop words
          SELECT '0101'::geometry AS home | ST_AsText(home)
          """)
  void notes(String sql, String note) {
    assertThat(SERVER.select(sql).json().at("/notes/0").asString()).contains(note);
  }

  @Test
  void notesNothingWhereTheQueryMeansWhatItSays() {
    String sql = "SELECT u.user, current_user, extract(year FROM current_date) FROM \"User\" u";
    assertThat(SERVER.select(sql).json().has("notes")).isFalse();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          SELECT count(*) FROM "User" WHERE n = ANY($1) | [[1, 2]] | [[2]]
          SELECT count(*) FROM "User" WHERE n <> ALL($1) | [[]] | [[3]]
          SELECT count(*) FROM "User" WHERE n = ANY($1) | ["[1, 2]"] | [[2]]
          SELECT count(*) FROM posts WHERE tags && $1 AND doc @> $2 | [["b", "c"], [2]] | [[1]]
          SELECT unnest($1::text[]) | [["a,\\"b\\\\", null, "NULL"]] | [["a,\\"b\\\\"],[null],["NULL"]]
          SELECT CAST($1 AS int[]), $2::jsonb | [[[1], [2]], []] | [["{{1},{2}}",[]]]
          """)
  void bindsAListAsAnArrayWhereOneIsExpected(String sql, String params, String rows) {
    JsonNode reply =
        SERVER.call("run_select", "sql", sql, "params", TestServer.JSON.readTree(params)).json();
    assertThat(reply.get("rows")).hasToString(rows);
    assertThat(reply.has("notes")).isFalse();
  }

  @Test
  void notesAListThatIsReadAsOneText() {
    String sql = "SELECT n FROM \"User\" u WHERE u.user IN ($1)";
    JsonNode reply =
        SERVER.call("run_select", "sql", sql, "params", List.of(List.of("u1", "u2"))).json();
    assertThat(reply.get("rows")).isEmpty();
    assertThat(reply.at("/notes/0").asString()).contains("= ANY($1)");
  }

  @Test
  void notesThePolicyOfAViewsOwnerToALoginThatBypassesIt() {
    TestDatabase database =
        TestDatabase.create(
            """
            CREATE TABLE orders AS SELECT n FROM generate_series(1, 10) n;
            ALTER TABLE orders ENABLE ROW LEVEL SECURITY;
            CREATE POLICY half ON orders USING (n % 2 = 0);
            CREATE VIEW limited AS TABLE orders;
            CREATE VIEW complete AS TABLE orders""");
    database.execute(
        """
        CREATE ROLE %1$s_owner; GRANT SELECT ON orders TO %1$s_owner;
        ALTER VIEW limited OWNER TO %1$s_owner; ALTER ROLE %2$s BYPASSRLS"""
            .formatted(database.name(), database.reader()));
    try (TestServer server = TestServer.serve(database.readerUrl(), "--disable-layer=role")) {
      JsonNode half = server.select("SELECT count(*) FROM limited").json();
      assertThat(half.get("rows")).hasToString("[[5]]");
      assertThat(half.at("/notes/0").asString()).contains("row-level security on orders");
      assertThat(server.select("SELECT count(*) FROM orders, complete").json().has("notes"))
          .isFalse();
    }
  }
}
