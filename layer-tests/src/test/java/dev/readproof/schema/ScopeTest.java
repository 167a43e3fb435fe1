package dev.readproof.schema;

import static dev.readproof.schema.Awkward.each;
import static dev.readproof.schema.Awkward.entry;
import static dev.readproof.schema.Awkward.texts;
import static org.assertj.core.api.Assertions.assertThat;

import dev.readproof.catalog.Scope;
import dev.readproof.support.TestDatabase;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** What the tools show of a database within a scope. */
class ScopeTest {
  private static final String WITHHELD = "<withheld by the policy>";
  private static final TestDatabase DATABASE = Marked.create(TestDatabase.MAJOR);
  private static final ToolsInProcess TOOLS =
      new ToolsInProcess(DATABASE.readerUrl(), Marked.SCOPE);

  @AfterAll
  static void close() {
    TOOLS.close();
  }

  @Test
  void showsNoMark() {
    assertThat(Marked.marksShown(DATABASE, TOOLS)).isEmpty();
  }

  @Test
  void theSameCallsShowEveryMarkWithoutAScope() {
    try (ToolsInProcess whole = new ToolsInProcess(DATABASE.readerUrl(), null)) {
      assertThat(Marked.marksShown(DATABASE, whole).keySet())
          .containsAll(Marked.marksIn(Marked.SQL));
    }
  }

  @Test
  void showsWhatIsOpenInATableThatIsPartlyClosed() {
    JsonNode person = describe("person");
    JsonNode columns = person.get("columns");
    assertThat(entry(columns, "name", "id").get("default").asString()).contains("person_id_seq");
    assertThat(texts(entry(columns, "name", "mood").get("values"))).contains("calm");
    assertThat(texts(entry(columns, "name", "name").get("values"))).contains("somebody");
    assertThat(entry(columns, "name", "ticket").get("default").asString()).isEqualTo(WITHHELD);
    assertThat(entry(columns, "name", "kind").get("type").asString()).isEqualTo(WITHHELD);
    // A hidden check rules out one of the two values that the other lists.
    assertThat(entry(columns, "name", "grade").has("values")).isFalse();
    assertThat(texts(person.get("indexes")))
        .containsExactly("person_name (name)", "person_pkey PRIMARY KEY (id)");
    assertThat(texts(person.get("triggers"))).singleElement().asString().startsWith("touched");
    assertThat(person.get("comment").asString()).isEqualTo("Everyone we know");
    assertThat(describe("deal").toString()).contains("won");
  }

  @Test
  void saysThatColumnsAreWithheldOnlyWhereTheyAre() {
    for (String tool : List.of("describe_table", "get_table_columns", "query_table")) {
      assertThat(TOOLS.call(tool, "table", "badge").json().toString()).contains("do not SELECT *");
      assertThat(TOOLS.call(tool, "table", "event").json().toString()).doesNotContain("withheld");
    }
    assertThat(TOOLS.call("run_select", "sql", "TABLE badge").error().get("hint").asString())
        .contains("only person_id, holder.");
  }

  @Test
  void saysThatADefinitionIsLeftOut() {
    assertThat(describe("plain_view").get("definition").asString()).contains("FROM public.person");
    assertThat(describe("over_table").get("definition").asString()).isEqualTo(WITHHELD);
    assertThat(source("plain_function")).contains("FROM badge");
    assertThat(source("quota")).isEqualTo("SELECT 7");
    assertThat(List.of(source("reads_table"), source("gathers"))).containsOnly(WITHHELD);
  }

  @Test
  void drawsNoFalseConclusionFromWhatItHides() {
    JsonNode matrix = TOOLS.call("schema_policies", "table", "person").json().at("/matrix/0");
    assertThat(matrix.get("select").asString()).startsWith("where " + WITHHELD);
    JsonNode overview = TOOLS.call("schema_overview").json();
    assertThat(texts(entry(overview.get("warnings"), "rule", "no-primary-key").get("on")))
        .contains("public.vault")
        .doesNotContain("public.badge");
    JsonNode event = entry(overview.get("tables"), "name", "sales.event");
    assertThat(event.get("estimated_rows").asInt()).isEqualTo(50);
    assertThat(event.path("partitions").asInt()).isZero();
    assertThat(each(overview.get("tables"), "name")).contains("sales.part_a");
    assertThat(TOOLS.call("describe_table", "table", "part_b").text()).contains("sales.part_a");
    assertThat(overview.get("extensions").toString()).doesNotContain("citext");
    assertThat(TOOLS.call("list_tables").json().has("notes")).isFalse();
    assertThat(TOOLS.call("schema_relations", "table", "person", "column", "name").text())
        .contains("view public.over_view", "more may depend");
  }

  @Test
  void answersForAHiddenTableAsForOneThatDoesNotExist() {
    TestDatabase database =
        TestDatabase.create(
            """
            CREATE TABLE shown (id int); CREATE TABLE shows (id int);
            CREATE SCHEMA other; CREATE TABLE other.shown (id int)""");
    database.execute("REVOKE ALL ON shows FROM " + database.reader());
    database.execute("REVOKE ALL ON SCHEMA other FROM " + database.reader());
    Scope scope = new Scope(Set.of("public"), Set.of(), Set.of(), Set.of());
    try (ToolsInProcess tools = new ToolsInProcess(database.readerUrl(), scope)) {
      List<String> whileHidden = repliesAboutHiddenTables(tools);
      database.execute("DROP TABLE shows; DROP SCHEMA other CASCADE");
      assertThat(repliesAboutHiddenTables(tools)).isEqualTo(whileHidden);
      assertThat(tools.call("run_select", "sql", "WITH t AS (TABLE pg_am) SELECT x FROM t").text())
          .contains("42703");
    }
  }

  private static List<String> repliesAboutHiddenTables(ToolsInProcess tools) {
    List<String> replies = new ArrayList<>();
    for (String table : List.of("shows", "showz", "shown", "other.shown", "other.none")) {
      for (String tool :
          List.of("describe_table", "schema_relations", "schema_policies", "query_table")) {
        replies.add(tools.call(tool, "table", table).text());
      }
      for (String sql : List.of("SELECT id FROM ", "SELECT x FROM ", "SELECT 1 FROM none, ")) {
        replies.add(tools.call("run_select", "sql", sql + table).text());
      }
    }
    replies.add(tools.call("list_tables", "schema", "other").text());
    return replies;
  }

  private static JsonNode describe(String table) {
    return TOOLS.call("describe_table", "table", table).json();
  }

  private static String source(String name) {
    return TOOLS.call("schema_functions", "name", name).json().at("/functions/0/source").asString();
  }
}
