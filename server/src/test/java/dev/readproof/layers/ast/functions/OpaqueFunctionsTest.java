package dev.readproof.layers.ast.functions;

import static dev.readproof.layers.ast.facts.Content.ANYTHING;
import static dev.readproof.layers.ast.facts.Content.OID;
import static dev.readproof.layers.ast.facts.Content.OWN;
import static dev.readproof.layers.ast.facts.Content.PLAIN;
import static dev.readproof.layers.ast.facts.Content.TEXT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.readproof.layers.ast.facts.Content;
import dev.readproof.layers.ast.facts.TypeHook.Trigger;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Functions whose bodies cannot be read: with a review, and without. */
class OpaqueFunctionsTest {
  private final Catalog catalog = new Catalog();

  private boolean retires(String sql) {
    PolicyVerdict verdict = catalog.verdict(sql);
    assertThat(verdict.refusal()).isNull();
    return verdict.mayKeepState();
  }

  @Test
  void goesByTheReviewAndNotByTheDeclaration() {
    catalog.function("gen_salt").of("pgcrypto", "pg_gen_salt").volatileOne().takes(TEXT);
    catalog.function("set_limit").of("pg_trgm", "set_limit");
    catalog
        .function("pg_truncate_visibility_map")
        .of("pg_visibility", "pg_truncate_visibility_map");
    catalog.function("connectby").of("tablefunc", "connectby_text");
    assertThat(retires("SELECT gen_salt(a)")).isFalse();
    assertThat(catalog.judge("SELECT set_limit(1)")).hasMessageContaining("later callers");
    assertThat(catalog.judge("SELECT pg_truncate_visibility_map(1)"))
        .hasMessageContaining("has side effects");
    assertThat(catalog.judge("SELECT connectby()")).hasMessageContaining("runs SQL");
  }

  @Test
  void trustsAReviewOnlyForItsOwnExtensionOrLibrary() {
    catalog.function("other").of("other", "pg_gen_salt").volatileOne();
    catalog.function("unseen").of("pgcrypto", "unseen").volatileOne();
    catalog.function("scripted").of("pgcrypto", "").body("plperl", "pg_gen_salt").volatileOne();
    catalog.function("again").of(null, "pg_gen_salt").volatileOne().library = "pgcrypto";
    assertThat(
            catalog.accepted(
                "SELECT other()", "SELECT unseen()", "SELECT scripted()", "SELECT again()"))
        .containsExactly("SELECT again()");
  }

  @Test
  void allowingAFunctionNeverLetsCallersRunSqlOrShareState() {
    catalog.function("connectby").of("tablefunc", "connectby_text");
    catalog.function("crosstab").of("tablefunc", "crosstab").takes(TEXT);
    catalog.function("set_limit").of("pg_trgm", "set_limit");
    catalog.function("mine").takes(TEXT);
    catalog.allowing("connectby", "crosstab", "set_limit", "mine");
    assertThat(catalog.accepted("SELECT connectby()", "SELECT crosstab('SELECT nextval(1)')"))
        .isEmpty();
    assertThat(retires("SELECT set_limit(1)")).isTrue();
    assertThat(retires("SELECT mine(a)")).isFalse();
  }

  @Test
  void letsUnreviewedCodeComputeOnAConnectionThatIsThenRetired() {
    catalog.function("distance").takes(OWN, PLAIN);
    catalog.function("parse").takes(TEXT, ANYTHING);
    for (String sql :
        List.of(
            "SELECT distance(a, b + 1)",
            "SELECT parse('1.2.3-beta', 4)",
            "SELECT parse(p2 => NULL, p1 => 'Größe: 10/8, do not select'::text)")) {
      assertThat(retires(sql)).as(sql).isTrue();
    }
    assertThat(catalog.judge("SELECT parse($1, 1)", "plain")).isNull();
    assertThat(retires("SELECT 1")).isFalse();
    catalog.function("mixed").takes(TEXT, PLAIN);
    assertThat(
            catalog.accepted("SELECT mixed(p2 => a, p1 => 'b')", "SELECT mixed(p2 := 1, p1 := a)"))
        .containsExactly("SELECT mixed(p2 => a, p1 => 'b')");
  }

  @Test
  void refusesACallThroughWhichACallerCouldNameCode() {
    catalog.function("run").takes(TEXT);
    catalog.function("read").takes(OID);
    catalog.function("apply").takes(Content.FUNCTION);
    catalog.function("many").takes(PLAIN, ANYTHING).variadic();
    catalog.add("relation", "Orders").in("elsewhere");
    assertThat(catalog.judge("SELECT run(a)")).hasMessageContaining("has not been reviewed");
    assertThat(
            catalog.accepted(
                "SELECT run('a' || 'b')",
                "SELECT run(1 || a)",
                "SELECT run('f(1)')",
                "SELECT run(' Select 1')",
                "SELECT run('checkpoint')",
                "SELECT run('g.NextVal')",
                "SELECT run('elsewhere.Orders')",
                "SELECT run('1::checked')",
                "SELECT run('a -- b')",
                "SELECT run(E'a')",
                "SELECT run('a'\n'b')",
                "SELECT run('a'::name)",
                "SELECT run(\"P1\" := a)",
                "SELECT run('%s')".formatted("a ".repeat(101)),
                "SELECT ('a').run",
                "SELECT read(1)",
                "SELECT apply('1')",
                "SELECT many(1, 2, 3, a)",
                "SELECT many(1, VARIADIC a)"))
        .isEmpty();
  }

  @Test
  void followsACallersTextThroughWrappersButNotIntoViews() {
    Sketch run = catalog.function("run").takes(TEXT);
    catalog.function("wrapper").takes(TEXT).sql("SELECT inner_one($1)");
    catalog.function("inner_one").takes(TEXT).sql("SELECT run($1)");
    catalog.function("stored").takes(TEXT).sql("").using(run);
    catalog.function("fixed").takes(PLAIN).sql("SELECT wrapper(a) FROM t").using(run);
    catalog.add("view", "v").using(run);
    catalog.add("type", "checked").using(run);
    assertThat(catalog.accepted("SELECT wrapper(a)", "SELECT stored(a)", "SELECT a::checked"))
        .isEmpty();
    assertThat(catalog.refused("SELECT wrapper('a')", "SELECT fixed(a)", "TABLE v")).isEmpty();
    assertThat(catalog.accepted("SELECT wrapper('a'), wrapper(b)")).isEmpty();
  }

  @Test
  void letsAnExtensionsOwnOperatorsCastsAndAggregatesTakeText() {
    Sketch ours = catalog.function("ours").of("novel", "a").takes(TEXT);
    Sketch users = catalog.function("users").takes(TEXT);
    catalog.add("operator", "~++").of("novel", "").using(ours);
    catalog.add("operator", "###").using(ours);
    catalog.add("aggregate", "gather").of("novel", "").body("internal", "").takes(TEXT).using(ours);
    catalog.add("aggregate", "smuggle").body("internal", "").takes(TEXT).using(ours);
    catalog.hook(Trigger.NAMED, catalog.add("type", "version"), ours);
    catalog.hook(Trigger.NAMED, catalog.add("type", "script"), users);
    for (String sql : List.of("SELECT a ~++ b", "SELECT gather(a)", "SELECT a::version")) {
      assertThat(retires(sql)).as(sql).isTrue();
    }
    assertThat(catalog.accepted("SELECT a ### b", "SELECT smuggle(a)", "SELECT a::script"))
        .isEmpty();
  }

  @Test
  void retiresNoConnectionForAnOperatorWhoseTypeIsAbsent() {
    Sketch version = catalog.add("type", "version");
    Sketch equal = catalog.function("equal").of("novel", "a").takes(OWN, OWN);
    catalog.add("operator", "=").of("novel", "").using(equal).withTypes(version);
    catalog.add("relation", "releases").using(version);
    assertThat(retires("SELECT a = b")).isFalse();
    assertThat(retires("SELECT a = b FROM releases")).isTrue();
    assertThat(retires("SELECT 'a' OPERATOR(app.=) 'b'")).isTrue();
    equal.volatileOne();
    assertThat(catalog.judge("SELECT a = b").hint()).contains("OPERATOR(pg_catalog.=)");
  }

  @Test
  void leavesAReviewedExtensionsOverloadUnreadWhileItsTypeIsAbsent() {
    Sketch hstore = catalog.add("type", "hstore");
    catalog.add("relation", "tags").using(hstore);
    catalog.add("operator", "=").of("hstore", "").using(catalog.nextval).withTypes(hstore);
    Sketch cast = catalog.writer("from_text");
    catalog.hook(Trigger.VALUE, hstore, catalog.writer("own_cast").of("hstore", "DELETE FROM t"));
    catalog.hook(Trigger.VALUE, catalog.add("type", "other"), cast);
    assertThat(catalog.accepted("SELECT a = b", "SELECT a = b FROM tags"))
        .containsExactly("SELECT a = b");
    catalog.hook(Trigger.VALUE, hstore, cast);
    assertThat(catalog.judge("SELECT a = b")).hasMessageContaining("from_text");
  }

  @Test
  void retiresNoConnectionForAnOverloadOfABuiltInWhoseTypeIsAbsent() {
    Sketch version = catalog.add("type", "version");
    catalog.add("relation", "releases").using(version);
    Sketch length = catalog.function("length").takes(OWN).withTypes(version);
    assertThat(retires("SELECT length(a)")).isTrue();
    catalog.builtIn("length");
    assertThat(retires("SELECT length(a)")).isFalse();
    assertThat(retires("SELECT length(a) FROM releases")).isTrue();
    assertThat(retires("SELECT app.length('a')")).isTrue();
    length.takes(Content.DOMAIN);
    assertThat(retires("SELECT length(a)")).isTrue();
    length.takes(OWN).volatileOne();
    assertThat(catalog.accepted("SELECT length(a)")).isEmpty();
  }

  @Test
  void retiresAConnectionThatHasReadAnUnreviewedType() {
    Sketch input = catalog.function("novel_in").volatileOne();
    catalog.add("type", "novel").input = input.oid;
    catalog.add("type", "hstore").input =
        catalog.function("hstore_in").of("hstore", "hstore_in").oid;
    catalog.add("type", "like_text").input =
        catalog.function("like_in").body("internal", "textin").oid;
    assertThat(retires("SELECT 'a'::novel")).isTrue();
    assertThat(retires("SELECT 'a'::hstore, 'a'::like_text")).isFalse();
    catalog.allowing("novel_in");
    assertThat(retires("SELECT 'a'::novel")).isFalse();
  }

  @Test
  void retiresAConnectionOnlyForUnreviewedPlumbing() {
    for (String extension : List.of("hstore", "novel")) {
      Sketch step = catalog.function("step").of(extension, "unseen").volatileOne().takes(TEXT);
      step.callable = false;
      catalog.add("aggregate", extension).body("internal", "").takes(TEXT).using(step);
    }
    assertThat(retires("SELECT hstore(a)")).isFalse();
    assertThat(retires("SELECT novel(a)")).isTrue();
  }
}
