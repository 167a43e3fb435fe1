package dev.readproof.schema;

import static java.util.stream.Collectors.toCollection;
import static org.assertj.core.api.Assertions.assertThat;

import dev.readproof.catalog.Scope;
import dev.readproof.catalog.Scope.ColumnName;
import dev.readproof.catalog.Scope.Member;
import dev.readproof.support.TestDatabase;
import dev.readproof.support.TestServer.Answer;
import dev.readproof.text.Resources;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A database in which all that is outside {@link #SCOPE} is marked, and calls that look for it. */
public final class Marked {
  static final String SQL = Resources.read(Marked.class, "marked.sql");

  public static final Scope SCOPE =
      new Scope(
          Set.of("public", "Odd Schema"),
          Set.of(
              new Member("sales", "deal"),
              new Member("sales", "event"),
              new Member("sales", "part_a")),
          Set.of(
              new ColumnName("public", "person", "zqwithheld"),
              new ColumnName("public", "person", "zqtyped"),
              new ColumnName("public", "partly", "zqviewcolumn"),
              new ColumnName("public", "vault", "zqonly"),
              new ColumnName("zqschema", "zqtable", "zqcolumn"),
              new ColumnName("sales", "deal", "zqunnamed_id"),
              new ColumnName("Odd Schema", "visit", "zqpartitionkey")),
          Set.of(new Member("sales", "quota")));

  private static final Pattern MARK = Pattern.compile("zq[a-z]+");

  /** The login keeps its grants on what the scope closes, so that they hide nothing for it. */
  private static final String GRANTS =
      """
      REVOKE SELECT ON person, person_child, badge, zqclosed, "zqodd name", zqview, zqmaterialized FROM READER;
      GRANT SELECT (person_id, holder) ON badge TO READER;
      DO $$ BEGIN EXECUTE (
        SELECT format('GRANT SELECT (%s) ON person, person_child TO READER', string_agg(attname, ','))
        FROM pg_attribute WHERE attrelid = 'person'::regclass AND attnum > 0 AND attname <> 'zqungranted');
      END $$;
      GRANT SELECT ON ALL SEQUENCES IN SCHEMA public TO READER""";

  private static final String IS_CATALOG_OPEN =
      "SELECT has_table_privilege('public', 'pg_class', 'SELECT')";

  private static final String RELATIONS =
      "SELECT string_agg(oid::regclass::text, ';') FROM pg_class WHERE oid >= 16384 AND relkind <> 't'"
          + " AND relnamespace <> 'pg_toast'::regnamespace";

  private static final String ROUTINES =
      "SELECT string_agg(DISTINCT proname, ';') FROM pg_proc WHERE oid >= 16384 AND prolang > 12"
          + " AND oid NOT IN (SELECT objid FROM pg_depend WHERE deptype = 'e') OR proname = 'gathers'";

  private static final List<String> WRONG_QUERIES =
      List.of(
          "SELECT zxwithheld FROM person",
          "SELECT p.zxungranted FROM person p",
          "SELECT nothing FROM person JOIN badge ON true",
          "SELECT * FROM person",
          "SELECT * FROM zxclosed",
          "SELECT * FROM sales.zxunnamed",
          "SELECT * FROM zqtable",
          "SELECT nothing FROM zqschema.zqtable",
          "SELECT 'none'::zqwithheldenum");

  private Marked() {}

  public static TestDatabase create(int major) {
    TestDatabase database = TestDatabase.create(major, SQL);
    database.execute(GRANTS.replace("READER", database.reader()));
    return database;
  }

  static Set<String> marksIn(String text) {
    return MARK.matcher(text).results().map(MatchResult::group).collect(toCollection(TreeSet::new));
  }

  /** Each mark that a tool shows, with the first call that shows it without having typed it. */
  public static Map<String, String> marksShown(TestDatabase database, ToolsInProcess tools) {
    boolean portable = database.value(IS_CATALOG_OPEN).equals("f");
    Map<String, String> shown = new LinkedHashMap<>();
    for (List<Object> call : calls(database)) {
      for (int offset = 0; offset >= 0; ) {
        List<Object> arguments = new ArrayList<>(call.subList(1, call.size()));
        if (offset > 0) {
          arguments.addAll(List.of("offset", offset));
        }
        Answer answer = tools.call((String) call.get(0), arguments.toArray());
        // A query that fails shows no mark either.
        assertThat(answer.text()).as("%s", call).doesNotContain("internal-error", "engine lacks");
        assertThat(answer.text().contains("the database answered") && !portable)
            .as(answer.text())
            .isFalse();
        Set<String> marks = marksIn(withoutResultTypes(answer));
        if (answer.isError()) {
          marks.removeAll(marksIn(call.toString()));
        }
        marks.forEach(mark -> shown.putIfAbsent(mark, call + " " + answer.text()));
        offset = answer.isError() ? -1 : answer.json().path("next_offset").asInt(-1);
      }
    }
    return shown;
  }

  /**
   * The types over a query's rows come with the rows, and not from a tool's read of the catalog.
   */
  private static String withoutResultTypes(Answer answer) {
    return !answer.isError() && answer.json().has("rows")
        ? answer.text().replaceAll("\"type\":\"\\w+\"", "")
        : answer.text();
  }

  private static List<List<Object>> calls(TestDatabase database) {
    List<List<Object>> calls = new ArrayList<>();
    Stream.of("list_tables", "schema_overview", "schema_functions", "schema_policies", "say_hello")
        .forEach(tool -> calls.add(List.of(tool)));
    for (String schema : List.of("public", "sales", "zqschema", "zxschema", "nothing")) {
      calls.add(List.of("list_tables", "schema", schema));
      calls.add(List.of("schema_overview", "schema", schema));
    }
    for (String query :
        List.of("zq", "zxtable", "zxwithheld", "withheld", "person", "select", "id", "kind")) {
      calls.add(List.of("schema_find", "query", query));
    }
    for (String table : database.value(RELATIONS).split(";", 0)) {
      calls.add(List.of("describe_table", "table", table));
      calls.add(List.of("schema_relations", "table", table));
      calls.add(List.of("schema_policies", "table", table));
    }
    for (String table :
        List.of("person", "PERSON", "badge", "deal", "part_a", "vault", "zqtable", "zxtable")) {
      Stream.of("schema_table", "get_table_columns", "schema_constraints", "query_table")
          .forEach(tool -> calls.add(List.of(tool, "table", table)));
      calls.add(List.of("schema_relations", "table", table, "to", "deal"));
      for (String column : List.of("id", "name", "mood", "zqwithheld", "zxwithheld", "nothing")) {
        Stream.of("schema_relations", "schema_constraints", "filter_table")
            .forEach(tool -> calls.add(List.of(tool, "table", table, "column", column)));
      }
    }
    for (String name : (database.value(ROUTINES) + ";zxfunction").split(";", 0)) {
      calls.add(List.of("schema_functions", "name", name));
    }
    for (String sql : WRONG_QUERIES) {
      calls.add(List.of("run_select", "sql", sql));
      calls.add(List.of("explain_select", "sql", sql));
    }
    return calls;
  }
}
