package dev.readproof.schema;

import static org.assertj.core.api.Assertions.assertThat;

import dev.readproof.catalog.Scope;
import dev.readproof.gate.testdb.DisposablePostgres;
import dev.readproof.support.TestDatabase;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A scope on other versions, on a closed or locked catalog, and when it hides nothing. */
@Tag("external")
class ScopeEnginesTest {
  @ParameterizedTest
  @ValueSource(ints = {13, 19})
  void showsNoMarkOnOtherVersions(int major) {
    TestDatabase database = Marked.create(major);
    try (ToolsInProcess tools = new ToolsInProcess(database.readerUrl(), Marked.SCOPE)) {
      assertThat(Marked.marksShown(database, tools)).isEmpty();
      assertThat(tools.call("describe_table", "table", "person").json().get("indexes")).hasSize(2);
    }
  }

  @Test
  void showsNoMarkFromInformationSchema() {
    TestDatabase database = Marked.create(TestDatabase.MAJOR);
    database.execute("REVOKE SELECT ON pg_catalog.pg_namespace, pg_catalog.pg_class FROM PUBLIC");
    try (ToolsInProcess tools = new ToolsInProcess(database.readerUrl(), Marked.SCOPE)) {
      assertThat(Marked.marksShown(database, tools)).isEmpty();
      assertThat(tools.call("describe_table", "table", "person").json().toString())
          .contains("information_schema", "\"mood\"", "Some columns are withheld");
      assertThat(tools.call("schema_functions").json().toString()).contains("sales.quota");
      assertThat(tools.call("schema_find", "query", "stage").text()).contains("sales.deal.stage");
      assertThat(tools.call("schema_overview").json().toString()).contains("sales.deal");
    }
  }

  @Test
  void changesNothingWhenAllIsOpen() {
    Set<String> schemas = Set.of("public", "sales", "archive", "Odd Schema", "legacy", "vacant");
    Scope all = new Scope(schemas, Set.of(), Set.of(), Set.of());
    try (ToolsInProcess scoped = new ToolsInProcess(Awkward.DATABASE.readerUrl(), all);
        ToolsInProcess whole = new ToolsInProcess(Awkward.DATABASE.readerUrl(), null)) {
      for (String tool : List.of("list_tables", "schema_overview", "schema_policies")) {
        assertThat(scoped.call(tool).json()).isEqualTo(whole.call(tool).json());
      }
      String sql = "SELECT * FROM visit, twin WHERE lower_case = 1 AND shop_id = 2";
      assertThat(scoped.call("explain_select", "sql", sql).json())
          .isEqualTo(whole.call("explain_select", "sql", sql).json());
      for (String table : List.of("shop", "visit", "visit_2", "Orders", "cheap_name", "parcel")) {
        for (String tool : List.of("describe_table", "schema_relations", "query_table")) {
          assertThat(scoped.call(tool, "table", table).json())
              .isEqualTo(whole.call(tool, "table", table).json());
        }
      }
    }
  }

  @Test
  void answersWhileAMigrationHoldsItsLocks() throws SQLException {
    TestDatabase database = Marked.create(TestDatabase.MAJOR);
    try (ToolsInProcess tools = new ToolsInProcess(database.readerUrl(), Marked.SCOPE);
        Connection migration = database.connect(DisposablePostgres.SUPERUSER);
        Statement statement = migration.createStatement()) {
      statement.execute("BEGIN; LOCK person, plain_view");
      for (String tool : List.of("schema_overview", "schema_policies", "schema_functions")) {
        assertThat(tools.call(tool).json().toString()).contains("public.");
      }
      assertThat(tools.call("schema_find", "query", "id").json().toString()).contains("person.id");
      assertThat(tools.call("schema_relations", "table", "person", "column", "id").text())
          .contains("plain_view");
      assertThat(tools.call("describe_table", "table", "person").json().toString())
          .contains("has locked")
          .doesNotContain("zq");
    }
  }
}
