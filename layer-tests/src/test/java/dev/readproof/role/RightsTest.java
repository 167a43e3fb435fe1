package dev.readproof.role;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.readproof.catalog.CatalogSource;
import dev.readproof.error.Layer;
import dev.readproof.error.Refusal;
import dev.readproof.layers.role.RoleLayer;
import dev.readproof.layers.role.WriteCheck;
import dev.readproof.privileges.Audit;
import dev.readproof.privileges.AuditReport;
import dev.readproof.privileges.Finding;
import dev.readproof.privileges.Rule;
import dev.readproof.privileges.Severity;
import dev.readproof.support.TestDatabase;
import dev.readproof.text.Resources;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import tools.jackson.dataformat.yaml.YAMLAnchorReplayingFactory;
import tools.jackson.dataformat.yaml.YAMLMapper;

/** For each right: its real effect, then the finding, then that the printed fix ends both. */
class RightsTest {
  record Right(
      String rule,
      String object,
      Integer since,
      List<String> given,
      List<String> elsewhere,
      List<String> tomorrow,
      List<String> attempt,
      String changes,
      String after) {}

  private static final List<Right> RIGHTS =
      List.of(
          new YAMLMapper(new YAMLAnchorReplayingFactory())
              .readValue(Resources.read(RightsTest.class, "rights.yaml"), Right[].class));

  @Test
  void everyErrorAndWarningHasACase() {
    assertThat(RIGHTS.stream().map(right -> Rule.of(right.rule())))
        .hasSameElementsAs(
            Arrays.stream(Rule.values())
                .filter(r -> r.severity() != Severity.NOTE && !r.needsPolicy())
                .toList());
  }

  @TestFactory
  Stream<DynamicTest> rights() {
    return RIGHTS.stream()
        .filter(right -> right.since() == null || right.since() <= TestDatabase.MAJOR)
        .map(right -> dynamicTest(right.rule() + " " + right.given(), () -> check(right)));
  }

  private static void check(Right right) throws SQLException {
    Scene scene =
        Scene.of(
            """
            CREATE TABLE t (id int PRIMARY KEY, "Odd ""name" text);
            INSERT INTO t VALUES (1), (2);
            CREATE SEQUENCE s""");
    String about = right.toString();
    scene.administer("CREATE ROLE GROUP1; CREATE ROLE GROUP2");
    scene.database().createLogin(scene.named("OTHER"));
    scene.as(Scene.ADMINISTRATOR, scene.database().name(), right.given());
    if (right.elsewhere() != null) {
      scene.as(Scene.ADMINISTRATOR, scene.named("DB_far"), right.elsewhere());
    }
    Rule rule = Rule.of(right.rule());

    assertThat(outcome(scene, right)).as(about).isEqualTo("effect");

    AuditReport report = scene.audit();
    assertThat(Scene.blocking(report))
        .as(about)
        .contains(rule.id() + " " + scene.named(right.object()));
    AuditReport fromOutside =
        scene.withCatalog(Scene.ADMINISTRATOR, source -> Audit.run(source, scene.login()));
    assertThat(fromOutside).as(about).isEqualTo(report);
    Refusal refusal = scene.withCatalog(scene.login(), RightsTest::refusal);
    assertThat(refusal == null).as(about).isEqualTo(report.served());
    if (refusal != null) {
      assertThat(refusal.layer()).as(about).isEqualTo(Layer.ROLE);
      assertThat(refusal.rule()).as(about).isEqualTo(report.findings().get(0).rule().id());
    }

    Finding finding =
        report.findings().stream()
            .filter(
                each -> each.rule() == rule && each.object().equals(scene.named(right.object())))
            .findFirst()
            .orElseThrow();
    scene.database().execute(String.join("\n", finding.fix()));

    assertThat(Scene.blocking(scene.audit()))
        .as(about)
        .noneMatch(f -> f.startsWith(rule.id() + " "));
    assertThat(outcome(scene, right))
        .as(about)
        .isEqualTo(Objects.requireNonNullElse(right.after(), "42501"));
  }

  private static Refusal refusal(CatalogSource source) {
    try (RoleLayer layer = new RoleLayer(source, new WriteCheck())) {
      return catchThrowableOfType(Refusal.class, layer::require);
    }
  }

  /** "effect", "none" or a SQLSTATE. */
  private static String outcome(Scene scene, Right right) throws SQLException {
    String here = scene.database().name();
    if (right.tomorrow() != null) {
      scene.as(Scene.ADMINISTRATOR, here, right.tomorrow());
    }
    String before = witness(scene, right);
    String answer;
    try {
      answer =
          scene.as(
              scene.login(), right.elsewhere() == null ? here : here + "_far", right.attempt());
    } catch (SQLException e) {
      return e.getSQLState();
    }
    boolean effect =
        right.changes() == null
            ? "t".equals(answer)
            : !Objects.equals(before, witness(scene, right));
    return effect ? "effect" : "none";
  }

  private static String witness(Scene scene, Right right) throws SQLException {
    return right.changes() == null ? null : scene.as(Scene.ADMINISTRATOR, right.changes());
  }
}
