package dev.readproof.layers.ast.functions;

import static dev.readproof.layers.ast.facts.Content.TEXT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.readproof.error.Refusal;
import dev.readproof.layers.ast.facts.TypeHook.Trigger;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class FunctionPolicyTest {
  private final Catalog catalog = new Catalog();

  @Test
  void namesRuleFunctionPositionAndWayOut() {
    catalog.function("Tidy").volatileOne();
    Refusal refusal = catalog.judge("SELECT 1, app.\"Tidy\"()");
    assertThat(refusal.rule()).isEqualTo("volatile-function");
    assertThat(refusal)
        .hasMessage(
            "The function app.\"Tidy\" is VOLATILE and its body cannot be read, so it may have"
                + " side effects.");
    assertThat(refusal.position()).isEqualTo(15);
    assertThat(refusal.hint()).endsWith("--allow-function app.\"Tidy\".");
  }

  @Test
  void neverAdvisesAllowingWhatWritesOrMayRunSql() {
    catalog.writer("writes");
    catalog.function("dynamic").body("plpgsql", "BEGIN EXECUTE $1; END");
    catalog.function("opaque").volatileOne().takes(TEXT);
    catalog.function("crosstab").of("tablefunc", "crosstab").takes(TEXT);
    for (String name : List.of("nextval", "writes", "dynamic", "opaque", "crosstab")) {
      assertThat(catalog.judge("SELECT " + name + "(a)").hint()).doesNotContain("allow");
    }
  }

  @Test
  void knowsBuiltInsWithEffects() {
    catalog.builtIn("txid_current");
    catalog.builtIn("replaced").sql("SELECT nextval(1)");
    catalog.builtIn("plumbing").volatileOne().callable = false;
    catalog.function("pg_current_xact_id");
    assertThat(catalog.judge("SELECT txid_current(1)").rule()).isEqualTo("side-effect-function");
    assertThat(catalog.judge("SELECT txid_current(1)")).hasMessageContaining("transaction id");
    assertThat(catalog.judge("SELECT nextval(1)")).hasMessageContaining("is VOLATILE");
    assertThat(catalog.judge("SELECT replaced(1)").rule()).isEqualTo("indirect-function");
    assertThat(catalog.refused("SELECT pg_current_xact_id(), random(1), plumbing(1)")).isEmpty();
  }

  @Test
  void acceptsAVolatileFunctionThatOnlyReadsHoweverItIsReached() {
    Sketch reads = catalog.function("reads").volatileOne().sql("SELECT reads()");
    catalog.add("view", "v").using(reads);
    catalog.add("operator", "###").using(reads);
    assertThat(catalog.refused("TABLE v", "SELECT reads()", "SELECT 1 ### 2")).isEmpty();
  }

  @Test
  void followsDefinitionsToAnyDepthOneReadForEach() {
    Sketch inner = catalog.add("view", "v0").using(catalog.nextval);
    Sketch outer = inner;
    for (int depth = 1; depth <= 50; depth++) {
      outer = catalog.add("view", "v" + depth).using(outer);
    }
    inner.using(outer, inner);
    Refusal refusal = catalog.judge("TABLE v50");
    assertThat(refusal.rule()).isEqualTo("indirect-function");
    assertThat(refusal)
        .hasMessageStartingWith("The view app.v50 reaches function pg_catalog.nextval, which is");
    assertThat(refusal.hint()).isEqualTo("Do without it.");
    assertThat(catalog.reads).isEqualTo(53);
  }

  @Test
  void refusesADefinitionThatLocksRowsOrChangesHowStringsAreRead() {
    catalog.add("view", "v").writes = true;
    catalog.function("stored").sql("").writes = true;
    catalog.function("old").sql("").oldStrings = true;
    Refusal refusal = catalog.judge("TABLE app.v");
    assertThat(refusal.rule()).isEqualTo("indirect-function");
    assertThat(refusal).hasMessage("The view app.v changes or locks data.");
    assertThat(refusal.hint()).isEqualTo("Read the underlying tables instead.");
    assertThat(catalog.judge("SELECT stored()").hint()).startsWith("Do without it.");
    assertThat(catalog.judge("SELECT old()")).hasMessageContaining("standard_conforming_strings");
  }

  @Test
  void followsTypesIntoTheirPartsChecksAndOrderings() {
    Sketch checked = catalog.add("type", "checked").using(catalog.nextval);
    Sketch holder = catalog.add("type", "holder").withTypes(checked);
    catalog.add("relation", "t").using(holder);
    catalog.function("makes").sql("").withTypes(holder);
    Sketch size = catalog.add("type", "size");
    Sketch less = catalog.add("operator", "<<<").using(catalog.nextval);
    Sketch family = catalog.add("family", "").using(less);
    catalog.hook(Trigger.VALUE, size, family).add("relation", "sizes").using(size);
    catalog.add("operator", "===").using(family);
    catalog.builtIn("relation", "pg_stats").holdsAnyType = true;
    assertThat(
            catalog.accepted(
                "TABLE t", "SELECT makes()", "TABLE sizes", "SELECT 1 === 2", "TABLE pg_stats"))
        .isEmpty();
  }

  @Test
  void refusesACastOnlyWhereItCanApply() {
    Sketch table = catalog.add("relation", "t");
    Sketch mood = catalog.add("type", "mood");
    Sketch number = catalog.builtIn("type", "int2");
    catalog.add("relation", "moods").using(mood);
    catalog.add("type", "pair").withTypes(number);
    catalog.hook(Trigger.VALUE_AND_CAST, table, catalog.nextval);
    catalog.hook(Trigger.NAMED, mood, catalog.nextval).hook(Trigger.NAMED, number, catalog.nextval);
    catalog.function("casts").sql("SELECT inner_one()");
    catalog.function("inner_one").sql("SELECT $1::text");
    catalog.function("plain").sql("");
    catalog.builtIn("relation", "pg_stats").holdsAnyType = true;
    assertThat(
            catalog.refused(
                "SELECT plain(a) FROM t", "SELECT 1::text FROM moods", "TABLE pg_stats"))
        .isEmpty();
    assertThat(
            catalog.accepted(
                "SELECT t::text FROM t",
                "SELECT CAST(t AS text) FROM t",
                "SELECT casts(t) FROM t",
                "SELECT 1::mood",
                "SELECT ROW(a)::pair"))
        .isEmpty();
  }

  @Test
  void refusesEverythingIfAnyQueryMayReachAnEffect() {
    catalog.hook(Trigger.EVERY_QUERY, catalog.builtIn("type", "int4"), catalog.nextval);
    assertThat(catalog.judge("SELECT 1"))
        .hasMessageContaining("built-in type reaches function pg_catalog.nextval");
  }

  @Test
  void followsBuiltInsThatTakeARelationOrATypeAsAValue() {
    String relation = "SELECT table_to_xml('t')";
    String type = "SELECT domain_in(1)";
    catalog.builtIn("table_to_xml");
    catalog.builtIn("domain_in");
    assertThat(catalog.refused(relation, type)).isEmpty();
    Sketch view = catalog.add("view", "v").using(catalog.nextval);
    assertThat(catalog.refused(relation, type, "SELECT random(1)")).containsExactly(relation);
    view.uses.clear();
    Sketch domain = catalog.add("type", "d").using(catalog.nextval);
    assertThat(catalog.refused(relation, type, "SELECT random(1)")).containsExactly(type);
    domain.uses.clear();
    Sketch hidden = catalog.add("family", "").using(catalog.nextval);
    catalog.hook(Trigger.VALUE, catalog.nextval, hidden);
    assertThat(catalog.accepted(relation, type)).isEmpty();
  }

  @Test
  void listsTheSecuredTablesThatItCanRead() {
    Sketch orders = catalog.add("relation", "orders");
    orders.rowSecurity = true;
    Sketch view = catalog.add("view", "v");
    view.using(orders, catalog.add("relation", "plain"));
    catalog.function("reads").sql("SELECT FROM v");
    catalog.function("opaque");
    catalog.allowing("trusted").writer("trusted");
    assertThat(catalog.verdict("TABLE plain").securedTables()).isEmpty();
    assertThat(catalog.verdict("SELECT reads()").securedTables())
        .containsExactly(orders.oid, view.oid);
    catalog.builtIn("table_to_xml");
    assertThat(catalog.verdict("SELECT table_to_xml('t')").securedTables()).isNull();
    assertThat(catalog.verdict("SELECT opaque()").securedTables()).isNull();
    assertThat(catalog.verdict("SELECT trusted()").securedTables()).isNull();
  }

  @Test
  void allowsAFunctionWithAllThatItCalls() {
    catalog.function("Tidy").volatileOne().sql("SELECT nextval(1)").using(catalog.nextval);
    String sql = "SELECT \"Tidy\"()";
    assertThat(catalog.allowing("\"Tidy\"").refused(sql)).isEmpty();
    assertThat(catalog.allowing(" APP.\"Tidy\" ").refused(sql)).isEmpty();
    assertThat(catalog.accepted("SELECT nextval(1)")).isEmpty();
    assertThat(catalog.allowing("Tidy", "other.\"Tidy\"").accepted(sql)).isEmpty();
  }

  @Test
  void takesOnlyNamesToAllow() {
    for (String name : List.of("", "f()", "a.b.c", "a,b", "'f'", "a.*", "\"f")) {
      assertThatIllegalArgumentException()
          .isThrownBy(() -> new AllowedFunctions(List.of(name)))
          .withMessageEndingWith(name);
    }
  }

  @Test
  void boundsTheNamesThatOneQueryMakesItLookUp() {
    catalog.function("crosstab").of("tablefunc", "crosstab").takes(TEXT);
    catalog.function("opaque").takes(TEXT);
    assertThat(catalog.refused(selectOf("f%d()", 10_000), selectOf("f(%d)", 10_001))).isEmpty();
    assertThatThrownBy(() -> catalog.judge(selectOf("f%d()", 10_001)))
        .hasMessageContaining("10,000");
    for (String call : List.of("crosstab('TABLE t%d')", "opaque('word%d')")) {
      assertThat(catalog.judge(selectOf(call, 10_000))).isNull();
      assertThat(catalog.judge(selectOf(call, 10_001))).isNotNull();
    }
  }

  private static String selectOf(String item, int count) {
    return IntStream.range(0, count)
        .mapToObj(item::formatted)
        .collect(Collectors.joining(", ", "SELECT ", ""));
  }

  @Test
  void explainsByOid() {
    long writer = catalog.writer("writer").oid;
    long wrapper = catalog.function("wrapper").sql("SELECT writer()").oid;
    long reader = catalog.function("reader").sql("SELECT 1").oid;
    assertThat(catalog.policy().whyRefused(List.of(writer, wrapper, reader, 1L), catalog.facts()))
        .isEqualTo(
            Map.of(
                writer,
                "The function app.writer changes or locks data.",
                wrapper,
                "The function app.wrapper reaches function app.writer, which changes or locks data."));
  }
}
