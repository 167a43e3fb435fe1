package dev.readproof.policy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.readproof.privileges.AuditReport;
import dev.readproof.privileges.Rule;
import dev.readproof.role.Scene;
import dev.readproof.text.Resources;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;
import tools.jackson.dataformat.yaml.YAMLMapper;

/**
 * For each way past a policy: it really shows a value, the audit names it, and the script ends it.
 */
class RoutesTest {
  static final List<Integer> VERSIONS = Scene.VERSIONS;

  record Route(String finding, String change, String before, String read) {
    String object() {
      return finding.split(" ", 2)[1];
    }
  }

  private static final List<Route> ROUTES =
      List.of(
          new YAMLMapper()
              .readValue(Resources.read(RoutesTest.class, "routes.yaml"), Route[].class));

  @TempDir Path folder;

  @ParameterizedTest
  @FieldSource("VERSIONS")
  void theScriptLeavesWhatThePolicyAllowsAndNoMore(int major) {
    Shop shop = new Shop(folder, major);

    assertThat(shop.findings()).isEmpty();
    assertThat(shop.read("SELECT id, name FROM users")).isEqualTo("[{\"id\":1,\"name\":\"Ann\"}]");
    assertThat(shop.read("SELECT item FROM orders")).isEqualTo("[{\"item\":\"tea\"}]");
    assertThat(List.of("TABLE countries", "TABLE sales.deal")).map(shop::read).containsOnly("null");
    assertThat(
            List.of(
                "SELECT diagnosis FROM users",
                "SELECT password_hash FROM users",
                "TABLE orders_old",
                "TABLE sales.forecast",
                "TABLE hr.salaries"))
        .map(shop::read)
        .containsOnly("42501");
  }

  @TestFactory
  Stream<DynamicTest> routes() {
    return routesOn(VERSIONS.get(VERSIONS.size() - 1));
  }

  @Tag("external")
  @TestFactory
  Stream<DynamicTest> routesOnTheOldestVersion() {
    return routesOn(VERSIONS.get(0));
  }

  private Stream<DynamicTest> routesOn(int major) {
    return ROUTES.stream().map(route -> dynamicTest(route.change(), () -> check(route, major)));
  }

  private void check(Route route, int major) {
    Shop shop = new Shop(folder, major);
    String about = route.toString();
    String before = Objects.requireNonNullElse(route.before(), "SELECT 1");
    String read = Objects.requireNonNullElse(route.read(), "TABLE " + route.object());
    shop.scene.administer(
        route
            .change()
            .replaceFirst("GRANT\\s*$", "GRANT SELECT ON " + route.object() + " TO LOGIN"));
    assertThat(shop.read(before, read)).as(about).contains("hidden");

    AuditReport report = shop.audit();
    assertThat(Scene.blocking(report)).as(about).contains(shop.scene.named(route.finding()));
    assertThat(report.served()).as(about).isFalse();

    shop.applyScript();
    assertThat(shop.findings()).as(about).isEmpty();
    assertThat(shop.read(before, read)).as(about).doesNotContain("hidden");
  }

  @Test
  void everyRuleAboutDataHasARoute() {
    assertThat(ROUTES.stream().map(route -> Rule.of(route.finding().split(" ", 2)[0])))
        .contains(Rule.WITHHELD_COLUMN, Rule.TENANT_GAP, Rule.BEYOND_POLICY, Rule.ROW_SECURITY_GAP);
  }

  @Test
  void viewsThatShowNothingForbiddenAreGrantedAndPass() {
    Shop shop = new Shop(folder, 18);
    shop.scene.administer(
        """
        CREATE VIEW names WITH (security_invoker) AS SELECT name FROM users;
        CREATE VIEW asks_in_vain WITH (security_invoker) AS SELECT diagnosis FROM users;
        CREATE MATERIALIZED VIEW codes AS SELECT upper(code), now() FROM countries;
        CREATE ROLE GROUP1; GRANT SELECT ON orders TO GROUP1;
        CREATE VIEW items AS SELECT item FROM orders; ALTER VIEW items OWNER TO GROUP1;
        CREATE VIEW payroll AS SELECT count(*) FROM hr.salaries;
        CREATE SCHEMA api CREATE VIEW forecasts AS SELECT count(*) FROM sales.forecast""");
    shop.write(Shop.POLICY.replace("sales.deal", "sales.deal, api.*, public.payroll"));
    shop.applyScript();

    assertThat(shop.findings()).isEmpty();
    assertThat(List.of("names", "codes", "items", "payroll", "api.forecasts"))
        .map(view -> shop.read("TABLE " + view))
        .noneMatch(shown -> shown.equals("42501") || shown.contains("hidden"));
    assertThat(shop.read("TABLE asks_in_vain")).isEqualTo("42501");
  }
}
