package dev.readproof.layers.ast.functions;

import static dev.readproof.layers.ast.facts.Content.PLAIN;
import static dev.readproof.layers.ast.facts.Content.ROW;
import static dev.readproof.layers.ast.facts.Content.TEXT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.readproof.layers.ast.facts.TypeHook.Trigger;
import dev.readproof.layers.ast.facts.ValueType;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A namesake refuses a query only if PostgreSQL could choose it. */
class NameResolutionTest {
  private final Catalog catalog = new Catalog().withBuiltInTypes();

  NameResolutionTest() {
    catalog
        .add("relation", "orders")
        .column("total", PLAIN)
        .column("note", TEXT)
        .column("archive", PLAIN);
    catalog.add("relation", "notes").column("total", TEXT);
    catalog.add("relation", "other");
    catalog.builtIn("log").takes(PLAIN);
    catalog.writer("log").takes(TEXT);
  }

  /**
   * Those of the bodies whose function is refused. It takes a number p1, a text p2 and a row p3.
   */
  private List<String> refusedBodies(String language, String... bodies) {
    Sketch function = catalog.function("f" + catalog.reads).takes(PLAIN, TEXT, ROW);
    return Stream.of(bodies)
        .filter(
            it -> catalog.judge("SELECT " + function.body(language, it).name + "(a, b, c)") != null)
        .toList();
  }

  @Test
  void goesByTheSearchPath() {
    catalog.writer("random").in("elsewhere");
    catalog.add("view", "orders").in("public").using(catalog.nextval);
    catalog.add("view", "other").in("pg_temp").using(catalog.nextval);
    catalog.add("view", "late").in("public").using(catalog.nextval);
    assertThat(catalog.refused("SELECT random(1)", "TABLE orders", "TABLE app.other")).isEmpty();
    assertThat(
            catalog.accepted(
                "SELECT elsewhere.random()", "TABLE public.orders", "TABLE other", "TABLE late"))
        .isEmpty();
  }

  @Test
  void letsAFunctionHideALaterOneOfTheSameTypes() {
    for (String name : List.of("same", "many")) {
      catalog.function(name).takes(PLAIN).sql("");
    }
    catalog.writer("same").in("public").takes(PLAIN);
    catalog.writer("many").in("public").takes(PLAIN).variadic();
    assertThat(catalog.refused("SELECT same(a)")).isEmpty();
    assertThat(catalog.accepted("SELECT same(other => a)", "SELECT many(a)")).isEmpty();
  }

  @Test
  void usesAFunctionsOwnPathAndOwner() {
    catalog.writer("plan").in(Catalog.PRIVATE);
    catalog.writer("plan").in("a\"B");
    catalog.writer("plan").in("tap");
    Sketch inner = catalog.function("inner_one").in("public").sql("SELECT plan(), random(1)");
    Sketch outer = catalog.function("f").sql("SELECT public.inner_one()");
    String sql = "SELECT inner_one(), f()";
    assertThat(catalog.refused(sql)).isEmpty();
    for (String path : List.of("app, private", "\"\"", "\"TAP\"")) {
      outer.searchPath = path;
      assertThat(catalog.refused(sql)).as(path).isEmpty();
    }
    for (String path : List.of("app,TAP", "app, \"a\"\"B\"")) {
      outer.searchPath = path;
      assertThat(catalog.accepted(sql)).as(path).isEmpty();
    }
    outer.searchPath = null;
    outer.runsAs = Catalog.OWNER;
    assertThat(catalog.accepted(sql)).isEmpty();
    inner.searchPath = "app";
    assertThat(catalog.refused(sql)).isEmpty();
    inner.sql("SELECT nextval(1)");
    assertThat(catalog.accepted("SELECT f()")).isEmpty();
  }

  @Test
  void looksForBothSpellingsWhereTheLocaleFoldsLetters() {
    catalog.writer("Aé").in("é");
    catalog.add("view", "é").using(catalog.nextval);
    catalog.add("relation", "t").column("É", PLAIN);
    String[] queries = {"SELECT É.\"AÉ\"()", "TABLE É", "SELECT log(É) FROM t"};
    assertThat(catalog.refused(queries)).isEmpty();
    catalog.foldsByLocale = true;
    assertThat(catalog.accepted(queries)).isEmpty();
  }

  @Test
  void rulesOutAnOverloadByWhatAnArgumentSurelyIs() {
    catalog.builtIn("lower").takes(TEXT);
    catalog.writer("lower").takes(PLAIN);
    assertThat(
            catalog.refused(
                "SELECT log(2), log(true), log(ARRAY[1]), log(a.b::numeric), log((a || b)::int)",
                "SELECT log(total), lower(note), lower(a::text), log(p1 => total) FROM ONLY orders",
                "SELECT (1 + log(o.total)) FROM notes JOIN app.orders AS o ON log(o.total) > 1",
                "SELECT FROM other, orders WHERE log(orders.total) > 1 ORDER BY a, log(total)",
                "SELECT FROM notes UNION SELECT log(total) FROM orders",
                "SELECT FROM orders o, f(log(o.total)), (TABLE notes) n",
                "SELECT (SELECT log(total) FROM orders) FROM (SELECT 1) notes"))
        .isEmpty();
    assertThat(catalog.judge("SELECT log(a)").hint()).contains("write its schema");
    Sketch list = catalog.add("type", "list");
    list.valueType = new ValueType(list.oid, true, List.of(Sketch.typeOf(TEXT).oid()));
    catalog.hook(Trigger.VALUE, list, catalog.builtIn("text"));
    assertThat(catalog.accepted("SELECT log(a::list)", "SELECT log(ARRAY[a])")).isEmpty();
  }

  @Test
  void rulesOutNothingInDoubt() {
    assertThat(
            catalog.accepted(
                "SELECT log('1')",
                "SELECT log(1::text)",
                "SELECT log(1::mood)",
                "SELECT log(a || b::int)",
                "SELECT log(b::int || a)",
                "SELECT log(@(b)::int)",
                "SELECT log(ARRAY[1] || a)",
                "SELECT log(note) FROM orders",
                "SELECT log(total || '') FROM orders",
                "SELECT log(total) FROM orders, notes",
                "SELECT log(total) FROM orders, missing",
                "SELECT log(total) FROM orders JOIN orders b USING (total)",
                "SELECT FROM orders o, (f() o JOIN g(log(o.total)) ON true) j",
                "SELECT log(total) FROM orders o (a, b, c, total)",
                "SELECT log(total) FROM orders * o (a, b, c, total)",
                "SELECT log(total) FROM orders, system_user",
                "SELECT log(total) FROM orders, ROWS FROM (f())",
                "SELECT log(total) FROM orders, db.app.notes",
                "SELECT log(o.total) FROM orders, notes o",
                "SELECT FROM f(), g(log(total)), orders",
                "SELECT FROM orders UNION SELECT log(total)",
                "WITH orders AS (SELECT '' total) SELECT log(total) FROM orders",
                "WITH orders (total) AS (SELECT '') SELECT log(total) FROM orders",
                "WITH orders AS MATERIALIZED (TABLE notes) SELECT log(total) FROM orders",
                "WITH orders AS NOT MATERIALIZED (TABLE notes) SELECT log(total) FROM orders",
                "SELECT (TABLE notes ORDER BY log(total)) FROM orders",
                "SELECT (SELECT log(total) FROM other) FROM notes, orders",
                "SELECT (SELECT FROM other JOIN other b ON log(total), orders) FROM notes",
                "SELECT (SELECT log(total) FROM other within GROUP BY a, orders) FROM notes",
                "SELECT log(total), a IS DISTINCT FROM orders FROM notes",
                "SELECT a IS DISTINCT FROM orders WHERE log(total)",
                "SELECT (SELECT log(total) FROM other JOIN other b ON COLLATION FOR (a), notes) FROM orders",
                "SELECT (SELECT log(total), 1 select FROM notes) FROM orders"))
        .isEmpty();
  }

  @Test
  void takesAFieldForAColumnWhereTheTableHasOne() {
    catalog.writer("archive").takes(ROW);
    assertThat(catalog.refused("SELECT o.archive, orders.archive FROM orders o, orders")).isEmpty();
    assertThat(
            catalog.accepted(
                "SELECT n.archive FROM orders, notes n",
                "SELECT o.archive, n.archive FROM orders o, notes n",
                "SELECT public.orders.archive FROM orders",
                "SELECT o.archive FROM (TABLE notes) o, orders"))
        .isEmpty();
  }

  @Test
  void readsColumnsParametersAndVariablesInBodies() {
    catalog.writer("archive").takes(PLAIN);
    assertThat(
            refusedBodies(
                "sql",
                "SELECT o.archive, p3.archive, log(total), log(p1), log($1) FROM orders o",
                "SELECT s.archive FROM (SELECT 1) AS s",
                "SELECT s.archive FROM t, LATERAL (SELECT 1) s"))
        .isEmpty();
    assertThat(
            refusedBodies(
                "plpgsql",
                "DECLARE r record; n int; BEGIN RETURN r.archive + p1.archive + log(n); END",
                "BEGIN FOR r IN SELECT log(total) FROM orders LOOP PERFORM a, log(p1); END LOOP; END",
                "BEGIN PERFORM log(total) FROM orders; END"))
        .isEmpty();
    String[] calls = {
      "SELECT p1.archive",
      "SELECT log(p2)",
      "SELECT log($2)",
      "SELECT log($4)",
      "SELECT log($0)",
      "SELECT log(p1) FROM f()",
      "SELECT unknown.archive",
      "SELECT g.archive FROM unnest(a) g",
      "SELECT g.archive FROM json_array(SELECT 1) g",
      "SELECT g.archive FROM unnest(a) WITH ORDINALITY AS g",
      "SELECT unnest.archive FROM unnest(a)",
      "SELECT u.archive FROM current_user u"
    };
    assertThat(refusedBodies("sql", calls)).containsExactly(calls);
    String[] variables = {
      "DECLARE n text; BEGIN RETURN log(n); END",
      "BEGIN RETURN log($1); END",
      "DECLARE a int; p1 t.c%TYPE; BEGIN RETURN log(p1); END",
      "DECLARE n numeric(1)[]; BEGIN RETURN log(n); END",
      "DECLARE total int; BEGIN PERFORM log(total) FROM notes; END"
    };
    assertThat(refusedBodies("plpgsql", variables)).containsExactly(variables);
    catalog.function("spread").takes(PLAIN).variadic().sql("SELECT log(p1)");
    assertThat(catalog.accepted("SELECT spread(1)")).isEmpty();
  }
}
