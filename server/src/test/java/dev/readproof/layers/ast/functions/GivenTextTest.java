package dev.readproof.layers.ast.functions;

import static dev.readproof.layers.ast.facts.Content.ANYTHING;
import static dev.readproof.layers.ast.facts.Content.FUNCTION;
import static dev.readproof.layers.ast.facts.Content.OWN;
import static dev.readproof.layers.ast.facts.Content.PLAIN;
import static dev.readproof.layers.ast.facts.Content.TEXT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.readproof.error.Refusal;
import org.junit.jupiter.api.Test;

/** SQL and functions that are given to a function as literals. */
class GivenTextTest {
  private final Catalog catalog = new Catalog().withBuiltInTypes();
  private final Sketch crosstab =
      catalog.function("crosstab").of("tablefunc", "crosstab").takes(TEXT);

  @Test
  void judgesALiteralAsANestedQuery() {
    catalog.function("crosstab").of("tablefunc", "crosstab").takes(TEXT, PLAIN);
    catalog.function("crosstab").of("tablefunc", "crosstab_hash").takes(TEXT, TEXT);
    catalog.builtIn("query_to_xml").volatileOne().takes(TEXT);
    assertThat(
            catalog.refused(
                "SELECT crosstab('SELECT ''nextval(1)'' -- a\n')",
                "SELECT crosstab($a$ SELECT $$'$$; $a$::text, 2)",
                "SELECT crosstab('TABLE t', p2 => 'VALUES (1)')",
                "SELECT crosstab('TABLE t', n::int)",
                "SELECT crosstab(NULL, 'b')",
                "SELECT query_to_xml('SELECT crosstab($$SELECT crosstab($a$TABLE t$a$)$$)')"))
        .isEmpty();
    assertThat(
            catalog.accepted(
                "SELECT crosstab('SELECT '''', nextval(1), ''''')",
                "SELECT crosstab('TABLE t', 'SELECT nextval(1)')",
                "SELECT crosstab('TABLE t', n)",
                "SELECT crosstab('TABLE t -- a')",
                "SELECT crosstab('SELECT 1; SELECT 2')",
                "SELECT crosstab('CHECKPOINT')",
                "SELECT crosstab('SELECT 1' || '')",
                "SELECT crosstab('SELECT 1'::varchar(3))",
                "SELECT crosstab('SELECT %s1%s')".formatted("(".repeat(501), ")".repeat(501)),
                "SELECT ('SELECT 1').crosstab",
                "SELECT query_to_xml('SELECT nextval(1)')",
                "SELECT crosstab('SELECT crosstab($$SELECT crosstab($a$SELECT crosstab($b$TABLE"
                    + " t$b$)$a$)$$)')"))
        .isEmpty();
  }

  @Test
  void judgesTextOfAnyTypeWhereAFunctionIsDeclaredAgain() {
    catalog.function("pivot").of(null, "crosstab").takes(ANYTHING, PLAIN).library = "tablefunc";
    crosstab.takes(TEXT, ANYTHING);
    assertThat(catalog.refused("SELECT pivot('TABLE t', a), crosstab('TABLE t', a)")).isEmpty();
    assertThat(catalog.accepted("SELECT pivot(a, 1)")).isEmpty();
  }

  @Test
  void placesTheRefusalAtTheCallAndSaysWhy() {
    Refusal write = catalog.judge("SELECT 1, crosstab('DELETE FROM t')");
    assertThat(catalog.judge("SELECT crosstab('SELECT nextval(1)')").rule())
        .isEqualTo("side-effect-function");
    assertThat(write.position()).isEqualTo(11);
    assertThat(write).hasMessageEndingWith("a harmless read. DELETE is not a read.");
    assertThat(catalog.judge("SELECT crosstab('SELECT nextval(1)')"))
        .hasMessageStartingWith("The function app.crosstab reaches function pg_catalog.nextval");
  }

  @Test
  void takesABoundValueForALiteralIfItIsUsedOnce() {
    assertThat(catalog.judge("SELECT $1, crosstab($2)", "a", "SELECT 1")).isNull();
    assertThat(catalog.judge("SELECT crosstab($1), $2", "SELECT 1", "a")).isNull();
    assertThat(catalog.judge("SELECT crosstab($1)", "SELECT nextval(1)")).isNotNull();
    assertThat(catalog.judge("SELECT $0_1::name, crosstab($1)", "SELECT 1")).isNotNull();
    assertThat(catalog.judge("SELECT $4294967297::name, crosstab($1)", "SELECT 1")).isNotNull();
    assertThat(catalog.judge("SELECT crosstab($2)", "SELECT 1")).isNotNull();
    assertThat(catalog.judge("SELECT crosstab($0)", "SELECT 1")).isNotNull();
    assertThat(catalog.judge("SELECT crosstab($1)")).isNotNull();
  }

  @Test
  void judgesLiteralsInBodiesAndViews() {
    catalog.function("report").sql("SELECT * FROM crosstab('TABLE t')");
    catalog.function("any_report").sql("SELECT * FROM crosstab($1)");
    catalog
        .add("view", "good")
        .using(crosstab)
        .sql("SELECT f(a) FROM app.crosstab('TABLE t'::text)");
    catalog
        .add("view", "bad")
        .using(crosstab)
        .sql("SELECT app.crosstab('TABLE t'), app.crosstab(a)");
    catalog.add("view", "renamed").using(crosstab).sql("SELECT app.pivot('TABLE t')");
    catalog.add("operator", "###").using(crosstab);
    catalog.add("operator", "@@@").using(catalog.builtIn("ts_rewrite"));
    assertThat(catalog.refused("SELECT @@@ a")).isEmpty();
    assertThat(catalog.refused("SELECT report()", "TABLE good")).isEmpty();
    assertThat(
            catalog.accepted("SELECT any_report()", "TABLE bad", "TABLE renamed", "SELECT ### a"))
        .isEmpty();
  }

  @Test
  void judgesARastersExpression() {
    catalog
        .function("st_mapalgebraexpr")
        .of("postgis_raster", "RASTER_mapAlgebraExpr")
        .takes(OWN, TEXT, TEXT);
    String call = "SELECT st_mapalgebraexpr(r, '8BUI', '%s')";
    assertThat(catalog.refused(call.formatted("random([rast1.val]) * [rast] + [rast2.x]")))
        .isEmpty();
    assertThat(
            catalog.accepted(
                call.formatted("nextval([rast])"),
                call.formatted("1) FROM t WHERE (true"),
                call.formatted("$$a$$"),
                call.formatted("1 -- a")))
        .isEmpty();
  }

  @Test
  void judgesAFunctionThatIsNamedAsALiteral() {
    catalog
        .function("_st_mapalgebra")
        .of("postgis_raster", "RASTER_nMapAlgebra")
        .takes(OWN, FUNCTION, TEXT);
    catalog.function("mean").sql("SELECT 1");
    catalog.function("hidden").in("elsewhere").sql("SELECT nextval(1)");
    String call = "SELECT _st_mapalgebra(r, %s, a)";
    assertThat(catalog.refused(call.formatted(1))).isEmpty();
    assertThat(catalog.refused(call.formatted("'app.mean(float8[], \"a\")'::regprocedure")))
        .isEmpty();
    assertThat(
            catalog.accepted(
                call.formatted("' Elsewhere . Hidden (int)'"),
                call.formatted("'nextval'"),
                call.formatted("'\"nextval\"(int)'"),
                call.formatted("' 1574'"),
                call.formatted(catalog.nextval.oid),
                call.formatted("1 + 1"),
                call.formatted("f")))
        .isEmpty();
  }
}
