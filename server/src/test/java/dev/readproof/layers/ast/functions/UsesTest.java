package dev.readproof.layers.ast.functions;

import static org.assertj.core.api.Assertions.assertThat;

import dev.readproof.layers.ast.facts.Content;
import dev.readproof.layers.ast.facts.TypeHook.Trigger;
import org.junit.jupiter.api.Test;

class UsesTest {
  private final Catalog catalog = new Catalog();

  private void refuseCastsTo(String... types) {
    for (String type : types) {
      catalog.hook(Trigger.NAMED, catalog.add("type", type), catalog.nextval);
    }
  }

  @Test
  void findsACallInAnySpelling() {
    assertThat(
            catalog.accepted(
                "SELECT NextVal /**/ ('s')",
                "SELECT db.\"pg_catalog\" . U&\"n!0065xtval\" UESCAPE '!' (f(1, 2))",
                "SELECT 1 FROM nextval('s')",
                "SELECT 1 FROM t, LATERAL pg_catalog.nextval('s') n",
                "SELECT TREAT('s' AS nextval)",
                "SELECT TREAT('s' AS app.nextval[])",
                "SELECT ('s').nextval",
                "SELECT a::text, ('s').nextval",
                "SELECT (a).b.nextval",
                "SELECT a[1].nextval",
                "SELECT $1.nextval",
                "SELECT g.nextval FROM unnest(a) g",
                "SELECT g.nextval FROM unnest(a) AS g (b nextval)",
                "SELECT g.nextval FROM (t JOIN unnest(a) g ON true)",
                "SELECT g.nextval FROM ROWS FROM (unnest(a)) g",
                "SELECT g.nextval, (SELECT FROM unnest(a) g) FROM unnest(a) g (nextval)",
                "SELECT unnest.nextval FROM unnest(a)",
                "SELECT unnest.nextval FROM pg_catalog.unnest(a)",
                "SELECT s.nextval FROM system_user s",
                "SELECT \"system_user\".nextval FROM system_user",
                "SELECT btrim.nextval FROM trim(a)",
                "SELECT int8.nextval FROM CAST(1 AS bigint)",
                "SELECT %s.nextval FROM unnest(a) %s".formatted("g".repeat(64), "g".repeat(65))))
        .isEmpty();
  }

  @Test
  void leavesNamesThatAreNoCalls() {
    assertThat(
            catalog.refused(
                "SELECT nextval, 'nextval(1)', 1 AS nextval, 2 nextval FROM nextval",
                "SELECT t.nextval, s.t.nextval, d.s.t.nextval FROM s.t, unnest(a) g, f()",
                "SELECT s.nextval FROM (SELECT 1) s (nextval)",
                "SELECT g.nextval FROM unnest(a) g (nextval)",
                "SELECT g.nextval FROM f() g (a numeric(1, 2), nextval int)",
                "SELECT 1 FROM t nextval (a), u AS nextval (a), s.nextval",
                "WITH nextval (a) AS (SELECT 1) TABLE nextval",
                "SELECT a::nextval(1), a::pg_catalog.nextval, CAST(a AS nextval(1))",
                "SELECT \"NextVal\"(1), app.nextval(1), nextval(), nextval(1, 2), random(1)"))
        .isEmpty();
  }

  @Test
  void takesAFieldOfATableForACallOnlyOnARow() {
    catalog.writer("archive");
    catalog.writer("filter");
    catalog.writer("in");
    assertThat(catalog.judge("SELECT t.archive FROM t").hint()).contains("If a column is meant");
    assertThat(catalog.judge("SELECT archive()").hint()).contains("write its schema");
    assertThat(catalog.judge("SELECT nextval(1)").hint()).isEqualTo("Do without it.");
    assertThat(catalog.judge("SELECT app.archive()").hint()).isEqualTo("Do without it.");
    assertThat(catalog.refused("SELECT archive, f() FILTER (WHERE a IN (1))")).isEmpty();
  }

  @Test
  void countsArgumentsOnlyWhereCommasTell() {
    catalog.writer("two").takes(Content.ANYTHING, Content.ANYTHING);
    catalog.writer("none").takes();
    assertThat(
            catalog.accepted(
                "SELECT two(ARRAY[1, 2], f(3, 4))",
                "SELECT two(a, b ORDER BY a, b)",
                "SELECT two(a) WITHIN GROUP (ORDER BY b)",
                "SELECT \"none\"(*)",
                "SELECT \"none\"()"))
        .isEmpty();
    assertThat(catalog.refused("SELECT two(1), two(1, 2, 3), \"none\"(1)")).isEmpty();
  }

  @Test
  void findsOperatorsThatKeywordsStandFor() {
    for (String[] pair :
        new String[][] {
          {"<>", "SELECT a != b"},
          {"<>", "SELECT a NOT IN (1)"},
          {"=", "SELECT nullif(a, b)"},
          {"=", "SELECT FROM a JOIN b USING (c)"},
          {">=", "SELECT a BETWEEN b AND c"},
          {"!~~*", "SELECT a NOT ILIKE b"},
          {"*", "SELECT a * b"},
          {"*", "SELECT a OPERATOR(app.*) b"},
          {"*", "SELECT 1 ORDER BY a USING *, b"},
          {"!", "SELECT (a !)"}
        }) {
      Catalog one = new Catalog();
      one.add("operator", pair[0]).using(one.nextval);
      assertThat(one.judge(pair[1])).hasMessageStartingWith("The operator " + pair[0] + " reaches");
      assertThat(one.refused("SELECT *, count(*), 1 OPERATOR(pg_catalog.*) 2, t.* FROM t"))
          .isEmpty();
    }
  }

  @Test
  void findsTypesWhereverTheyMayStand() {
    refuseCastsTo("mood", "int8", "time");
    assertThat(
            catalog.accepted(
                "SELECT a::mood",
                "SELECT CAST(a AS app.mood)",
                "SELECT mood 'a'",
                "SELECT 1 + mood(a)",
                "SELECT (a).mood",
                "SELECT FROM f() AS (a mood)",
                "SELECT a IS OF (text, mood)",
                "SELECT time without time zone '1:00'",
                "SELECT a::bigint",
                "SELECT t.mood FROM t",
                "SELECT a::SETOF db.app.mood",
                "SELECT json_array(SELECT 1 RETURNING mood)"))
        .isEmpty();
    assertThat(
            catalog.refused(
                "SELECT mood, f(mood), 1 AS mood, (SELECT 1 mood), a::mood.other FROM mood WHERE 1 = mood",
                "SELECT CAST(a AS mood.other)"))
        .isEmpty();
    assertThat(catalog.judge("SELECT a::mood").hint()).doesNotContain("schema");
  }

  @Test
  void takesTheFormsOfSqlJsonForCasts() {
    catalog.hook(Trigger.VALUE_AND_CAST, catalog.add("relation", "t"), catalog.nextval);
    assertThat(catalog.accepted("SELECT JSON_QUERY('1', t) FROM t")).isEmpty();
    assertThat(catalog.refused("SELECT f('1', t) FROM t")).isEmpty();
  }

  @Test
  void takesSubstringWithForForACast() {
    catalog.hook(Trigger.VALUE_AND_CAST, catalog.add("relation", "t"), catalog.nextval);
    assertThat(catalog.accepted("SELECT substring('a' FOR t) FROM t")).isEmpty();
    assertThat(catalog.refused("SELECT substring('a', t) FROM t FOR READ ONLY")).isEmpty();
  }

  @Test
  void findsTypesThatAreNotSpelledOut() {
    refuseCastsTo("int4", "bpchar");
    assertThat(catalog.accepted("SELECT substring(a FOR b)", "SELECT N'a'", "SELECT n'a'"))
        .isEmpty();
    assertThat(catalog.refused("SELECT n, 'a', E'a'")).isEmpty();
  }

  @Test
  void findsCallsThatAreNotSpelledOut() {
    catalog.builtIn("int4").volatileOne();
    catalog.builtIn("system_user").volatileOne();
    assertThat(
            catalog.accepted(
                "SELECT TREAT(a AS integer)", "SELECT system_user", "SELECT FROM system_user"))
        .isEmpty();
    assertThat(catalog.refused("SELECT CAST(a AS integer)")).isEmpty();
  }

  @Test
  void findsTheCallsThatUnnestOfSeveralStandsFor() {
    catalog.writer("unnest").in("pg_catalog").takes(Content.ANYTHING);
    assertThat(catalog.accepted("SELECT FROM unnest(a, b)")).isEmpty();
  }

  @Test
  void findsRelationsOnlyWhereTheyAreRead() {
    catalog.add("view", "v").using(catalog.nextval);
    assertThat(
            catalog.accepted(
                "TABLE v",
                "SELECT FROM t, app.v x",
                "SELECT FROM ONLY (app.v)",
                "SELECT FROM ONLY v",
                "SELECT (SELECT FROM (t JOIN v ON true))"))
        .isEmpty();
    assertThat(catalog.refused("SELECT v, v.a, v() FROM t v, other.v")).isEmpty();
  }
}
