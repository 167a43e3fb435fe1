package dev.readproof.schema;

import static dev.readproof.schema.Awkward.each;
import static dev.readproof.schema.Awkward.entry;
import static dev.readproof.schema.Awkward.texts;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.readproof.support.TestDatabase;
import dev.readproof.text.Resources;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** A schema as applications grow them: some keys missing, some inheritance, some comments. */
class PartlyKeyedTest {
  private static final TestDatabase DATABASE =
      TestDatabase.create(Resources.read(PartlyKeyedTest.class, "partly-keyed.sql"));
  private static final ToolsInProcess TOOLS = new ToolsInProcess(DATABASE.readerUrl(), null);

  @AfterAll
  static void close() {
    TOOLS.close();
  }

  @Test
  void putsAGuessedDirectJoinBeforeADetour() {
    JsonNode paths = paths("projects", "namespaces");
    assertThat(paths.at("/0/sql").asString()).endsWith("ON namespaces.id = projects.namespace_id");
    assertThat(paths.at("/0/guess").asBoolean()).isTrue();
    assertThat(paths.at("/1/sql").asString()).contains("badges");
  }

  @Test
  void listsEveryDirectKeyWithTheOneThatLosesNoRowsFirst() {
    assertThat(each(paths("tasks", "users"), "sql"))
        .map(sql -> sql.replaceFirst(".*tasks\\.", ""))
        .containsExactly("owner_id", "approver_id", "assignee_id", "closer_id");
    assertThat(paths("tasks", "teams").at("/0/sql").asString()).contains("tasks.owner_id");
  }

  @ParameterizedTest
  @CsvSource({
    "ci_builds, runner_id, public.ci_runners",
    "ci_builds, group_id, public.namespaces",
    "ci_builds, creator_id, public.users",
    "ci_builds, project_id, public.projects",
    "ci_running_builds, build_id, public.ci_builds",
    "ci_running_builds, group_id, ",
    "ci_running_builds, gid, ",
    "ci_running_builds, runner_id, public.ci_runners"
  })
  void guessesEachColumnThatHasNoKey(String table, String column, String target) {
    List<String> targets =
        call("schema_relations", table)
            .get("references")
            .valueStream()
            .filter(link -> texts(link.get("columns")).contains(column))
            .map(link -> link.get("target").asString())
            .toList();
    assertThat(targets).isEqualTo(target == null ? List.of() : List.of(target));
  }

  @Test
  void countsAndFoldsChildrenAsPartitions() {
    JsonNode tables = TOOLS.call("list_tables").json().get("tables");
    assertThat(each(tables, "name"))
        .filteredOn(name -> name.contains("log"))
        .containsExactly("public.log", "public.log_of_two", "public.log_with_more");
    for (JsonNode log :
        List.of(entry(tables, "name", "public.log"), call("describe_table", "log"))) {
      assertThat(log.get("child_tables").asInt()).isEqualTo(5);
      assertThat(log.get("estimated_rows").asString())
          .isEqualTo(DATABASE.value("SELECT count(*) FROM log"));
      assertThat(log.get("size").asString())
          .isEqualTo(
              DATABASE.value(
                  "SELECT pg_size_pretty(sum(pg_total_relation_size(oid))) FROM pg_class"
                      + " WHERE relname LIKE 'log%' AND relkind = 'r'"));
    }
    assertThat(entry(tables, "name", "public.users").has("child_tables")).isFalse();
    assertThat(TOOLS.call("schema_find", "query", "line").text()).doesNotContain("log_1");
    assertThat(TOOLS.call("schema_policies").text()).doesNotContain("log_1");
    assertThat(TOOLS.call("schema_overview").text())
        .contains("children of public.log")
        .doesNotContain("log_1");
  }

  @Test
  void foldsTheKeysOfChildren() {
    assertThat(texts(call("describe_table", "log").get("foreign_keys")))
        .containsExactly(
            "(team_id) -> public.teams(id)",
            "(user_id) -> public.users(id) (only on 2 of its partitions)");
    assertThat(call("schema_relations", "log").toString()).doesNotContain("guess");
    assertThat(paths("log_1", "users").at("/0/sql").asString()).endsWith("= log_1.user_id");
  }

  @Test
  void showsAConstraintsCommentWhereverTheConstraintIs() {
    for (String tool : List.of("describe_table", "schema_constraints")) {
      assertThat(call(tool, "tasks").toString())
          .contains(
              "/* Who answers */", "/* No debts */", "/* Never reused */", "/* In percent */");
    }
    assertThat(call("get_table_columns", "tasks").toString()).contains("Never reused");
    for (JsonNode reply :
        List.of(
            call("describe_table", "users"),
            call("schema_relations", "users"),
            paths("tasks", "users"),
            TOOLS.call("schema_relations", "table", "tasks", "column", "owner_id").json())) {
      assertThat(reply.toString()).contains("Who answers");
    }
  }

  @Tag("external")
  @Test
  void summarisesHundredsOfTablesInUnderSixKilobytes() {
    TestDatabase database =
        TestDatabase.create(
            """
            CREATE TABLE zone (id int PRIMARY KEY); CREATE TABLE traffic AS SELECT generate_series(1, 500);
            ANALYZE traffic;
            DO $$ BEGIN FOR n IN 1..300 LOOP
              EXECUTE format('CREATE TABLE billing_record_%s (id int %s, ref int %s)', n,
                CASE WHEN n <= 40 THEN 'PRIMARY KEY REFERENCES zone' END,
                CASE WHEN n > 260 THEN 'REFERENCES billing_record_' || n - 260 END);
              EXECUTE format('COMMENT ON TABLE billing_record_%s IS %L', n, repeat('€', 200));
            END LOOP; END $$""");
    try (ToolsInProcess tools = new ToolsInProcess(database.readerUrl(), null)) {
      assertThat(tools.call("schema_overview").text().getBytes(UTF_8).length).isLessThan(6_000);
      JsonNode summary = tools.call("schema_overview").json();
      assertThat(summary.at("/counts/tables").asInt()).isEqualTo(302);
      assertThat(summary.at("/most_referenced/0/referenced_by").asInt()).isEqualTo(40);
      assertThat(summary.at("/largest/0/name").asString()).isEqualTo("public.traffic");
      assertThat(texts(summary.get("name_groups"))).containsExactly("billing (300)");
      assertThat(entry(summary.get("warnings"), "rule", "no-primary-key").get("count").asInt())
          .isEqualTo(261);
      assertThat(tools.call("schema_overview", "offset", 1).json().get("tables")).hasSize(302);
    }
  }

  private static JsonNode call(String tool, String table) {
    return TOOLS.call(tool, "table", table).json();
  }

  private static JsonNode paths(String table, String to) {
    return TOOLS.call("schema_relations", "table", table, "to", to).json().get("paths");
  }
}
