package dev.readproof.policy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.readproof.privileges.Finding;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** An accepted finding or an allowed function holds for what was reviewed, and for nothing more. */
class ReviewsInAPolicyTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          table-write      | public.countries | GRANT INSERT ON countries TO PUBLIC | GRANT DELETE ON countries TO PUBLIC
          tenant-gap       | public.orders    | CREATE POLICY tea ON orders USING (item = 'tea') | ALTER POLICY tea ON orders USING (true)
          row-security-gap | public.v         | CREATE VIEW v AS SELECT count(*) FROM orders; GRANT SELECT ON v TO LOGIN | CREATE OR REPLACE VIEW v AS SELECT sum(id) AS count FROM orders
          security-definer | public.f()       | CREATE FUNCTION f() RETURNS int LANGUAGE sql SECURITY DEFINER AS 'SELECT 1' | ALTER FUNCTION f STRICT
          """)
  void anAcceptedFindingLapses(String rule, String object, String cause, String change) {
    Shop shop = new Shop(folder);
    shop.scene.administer(cause);
    accept(shop, Shop.POLICY, rule, object);
    assertThat(shop.audit().served()).isTrue();

    shop.applyScript();
    assertThat(shop.audit().unusedWaivers()).as("the script leaves it").isEmpty();

    shop.scene.administer(change);
    assertThat(shop.findings()).containsExactly(rule + " " + object);
    assertThat(shop.audit().served()).isFalse();
    assertThat(shop.audit().findings().get(0).message()).contains("was for another definition");
  }

  @Test
  void anAcceptedViewDoesNotCoverAColumnThatIsWithheldLater() {
    Shop shop = new Shop(folder);
    shop.scene.administer(
        "CREATE TABLE t (a text, b text); CREATE VIEW v AS SELECT count(a), max(b) FROM t");
    String policy = Shop.POLICY.replace("diagnosis]", "diagnosis, t.a]");
    shop.scene.administer("GRANT SELECT ON v TO LOGIN");
    String accepted = accept(shop, policy, "withheld-column", "public.v");
    assertThat(shop.findings()).isEmpty();

    shop.write(accepted.replace("t.a]", "t.a, t.b]"));
    assertThat(shop.findings()).containsExactly("withheld-column public.v");
  }

  /** Stored policies hold such hashes, so these values never change. */
  @Test
  void theHashesOfFormatOneStayAsTheyAre() {
    Shop shop = new Shop(folder);
    shop.scene.administer(
        "GRANT INSERT ON countries TO PUBLIC; CREATE FUNCTION f() RETURNS int LANGUAGE sql AS 'SELECT 1'");
    shop.write(
        Shop.POLICY
            + """
            accept:
              - rule: table-write
                object: public.countries
                reason: Known.
                definition: sha256:593b091c0962460c291348bee858b22d2582fcaa0b2e65019f90212e240b4c14
            functions:
              - {name: f, definition: sha256:e359de22544a92f3858963a17459dc1d022b653be4830a7658b7f6fed3e502c0}
            """);
    assertThat(shop.audit().findings().stream().filter(Finding::blocking))
        .map(Finding::message)
        .isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          diagnosis   | diagnosys  | line 4: There is no column of public.users named diagnosys. Did you mean diagnosis?
          public.users | public.usrs | line 4: There is no table named public.usrs. Did you mean users?
          sales.deal  | public.deal | line 3: There is no table named public.deal. Did you mean sales.deal?
          sales.deal  | sales      | line 3: That is a schema. To read all of it, write sales.*
          public.*    | pubic.*    | line 3: There is no schema named pubic. Did you mean public?
          column: tenant_id | column: tennant_id | line 5: No table has a column named tennant_id. Did you mean tenant_id?
          tenant: {setting: app.tenant_id, column: tenant_id} | functions: [absent] | line 5: There is no function named absent.
          """)
  void aNameThatMatchesNothingIsAnError(String right, String wrong, String message) {
    Shop shop = new Shop(folder);
    shop.write(Shop.POLICY.replace(right, wrong));
    assertThatIllegalArgumentException().isThrownBy(shop::audit).withMessageContaining(message);
    assertThatIllegalArgumentException().isThrownBy(shop::script).withMessageContaining(message);
  }

  /**
   * Writes the entry without a hash, as the manual says, and then adds the line that it is given.
   */
  private static String accept(Shop shop, String policy, String rule, String object) {
    String entry =
        policy
            + "accept:\n  - rule: %s\n    object: %s\n    reason: Reviewed.\n"
                .formatted(rule, object);
    return shop.writeWithTheLineFromTheAudit(entry);
  }
}
