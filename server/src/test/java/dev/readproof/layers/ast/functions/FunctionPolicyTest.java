package dev.readproof.layers.ast.functions;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.readproof.error.Refusal;
import dev.readproof.layers.ast.functions.Facts.Function;
import dev.readproof.layers.ast.functions.Facts.Link;
import java.util.List;
import org.junit.jupiter.api.Test;

class FunctionPolicyTest {
  private final Catalog catalog = new Catalog();

  @Test
  void namesRuleFunctionPositionAndWayOut() {
    Refusal refusal = catalog.function("Tidy", true, "sql", "").judge("SELECT 1, app.\"Tidy\"()");
    assertThat(refusal.rule()).isEqualTo("volatile-function");
    assertThat(refusal)
        .hasMessage("The function app.\"Tidy\" is VOLATILE, so it may have side effects.");
    assertThat(refusal.position()).isEqualTo(15);
    assertThat(refusal.hint()).contains("--allow-function app.\"Tidy\"");
  }

  @Test
  void knowsStableFunctionsWithEffects() {
    catalog.builtIn("txid_current", false).function("pivot", false, "c", "crosstab_hash");
    catalog.function("pg_current_xact_id", false, "c", "other");
    assertThat(catalog.judge("SELECT txid_current(1)").rule()).isEqualTo("side-effect-function");
    assertThat(catalog.judge("SELECT pivot('')")).hasMessageContaining("runs SQL");
    assertThat(catalog.refused("SELECT pg_current_xact_id()")).isEmpty();
    assertThat(KnownFunctions.stableBuiltInsOfNote())
        .contains("txid_current", "table_to_xml", "domain_in");
  }

  @Test
  void trustsAHarmlessNameOnlyWhereItBelongs() {
    for (String extension : new String[] {"pgcrypto", "other", null}) {
      Function salt =
          new Function(Catalog.user("gen_salt"), false, extension, true, "c", "", 0, 0, false);
      assertThat(new Catalog().add(salt).judge("SELECT gen_salt()") == null)
          .isEqualTo("pgcrypto".equals(extension));
    }
    assertThat(catalog.function("random", true, "c", "").accepted("SELECT random(1)")).isEmpty();
  }

  @Test
  void letsDefinitionsUseAVolatileFunctionThatOnlyReads() {
    catalog.function("reads", true, "sql", "SELECT 1").function("opaque", true, "plpython3u", "");
    catalog.subject("r1", "view", "fine").edge("r1", Link.DEFINITION, "freads");
    catalog.subject("r2", "view", "inner_view").edge("r2", Link.DEFINITION, "fopaque");
    catalog.subject("r3", "view", "outer_view").edge("r3", Link.DEFINITION, "r2");
    catalog.subject("o1", "operator", "###").edge("o1", Link.CALL, "freads");
    catalog.edge("r2", Link.DEFINITION, "r3");
    assertThat(catalog.refused("TABLE fine")).isEmpty();
    assertThat(catalog.accepted("SELECT reads()", "SELECT 1 ### 2")).isEmpty();
    Refusal refusal = catalog.judge("TABLE outer_view");
    assertThat(refusal.rule()).isEqualTo("indirect-function");
    assertThat(refusal)
        .hasMessageStartingWith("The view app.outer_view reaches function app.opaque, which is");
  }

  @Test
  void refusesAViewThatLocksRows() {
    catalog.subject("r1", "view", "v").edge("r1", Link.DEFINITION, Facts.WRITE);
    Refusal refusal = catalog.judge("TABLE app.v");
    assertThat(refusal.rule()).isEqualTo("indirect-function");
    assertThat(refusal).hasMessage("The view app.v changes or locks data.");
    assertThat(refusal.hint()).isEqualTo("Read the underlying tables instead.");
  }

  @Test
  void refusesAnExplicitCastsSourceOnlyBesideACast() {
    assertThat(catalog.policy().refusesAType()).isFalse();
    catalog.subject("r1", "relation", "t").edge("r1", Link.CALL, "t1");
    catalog.edge("t1", Link.CAST, "fnextval");
    catalog.function("casts", false, "sql", "SELECT $1::text").function("plain", false, "sql", "");
    assertThat(catalog.policy().refusesAType()).isTrue();
    assertThat(catalog.refused("SELECT plain(a) FROM t", "SELECT 1::text")).isEmpty();
    assertThat(
            catalog.accepted(
                "SELECT t::text FROM t", "SELECT CAST(t AS text) FROM t", "SELECT casts()"))
        .isEmpty();
    assertThat(new Catalog().edge("n1", Link.CALL, "fnextval").policy().refusesAType()).isTrue();
  }

  @Test
  void refusesEverythingIfAnyQueryMayReachAnEffect() {
    assertThat(catalog.edge(Facts.EVERY_QUERY, Link.CALL, "fnextval").judge("SELECT 1"))
        .hasMessageContaining("built-in type reaches function pg_catalog.nextval");
  }

  @Test
  void followsBuiltInsThatTakeARelationOrATypeAsAValue() {
    String relation = "SELECT table_to_xml(1)";
    String type = "SELECT domain_in(1)";
    catalog.builtIn("table_to_xml", false).builtIn("domain_in", false);
    catalog.subject("o1", "operator", "#").edge("o1", Link.CALL, "fnextval");
    assertThat(catalog.refused(relation, type)).isEmpty();
    catalog.subject("r1", "view", "v").edge("r1", Link.DEFINITION, "fnextval");
    assertThat(catalog.refused(relation, type, "SELECT random(1)")).containsExactly(relation);
    catalog.edge("t1", Link.DEFINITION, "fnextval");
    assertThat(catalog.refused(relation, type, "SELECT random(1)")).containsExactly(relation, type);
  }

  @Test
  void allowsAFunctionWithAllThatItCalls() {
    catalog.function("Tidy", true, "sql", "SELECT nextval(1)").edge("fTidy", Link.CALL, "fnextval");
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
  void explainsByOid() {
    FunctionPolicy policy =
        catalog.function("1", true, "c", "").function("2", false, "c", "").policy();
    assertThat(policy.whyRefused(1)).contains("VOLATILE");
    assertThat(policy.whyRefused(2)).isNull();
    assertThat(policy.whyRefused(3)).isNull();
  }
}
