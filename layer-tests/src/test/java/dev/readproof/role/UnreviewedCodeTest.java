package dev.readproof.role;

import static org.assertj.core.api.Assertions.assertThat;

import dev.readproof.privileges.AuditReport;
import dev.readproof.privileges.Finding;
import dev.readproof.privileges.Rule;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The audit's notes on code that Readproof can neither read nor look up. */
class UnreviewedCodeTest {
  @Test
  void anUnreviewedExtensionIsNamedWithItsOpaqueFunctionsWhileTheLoginCanRunOne() {
    Scene scene =
        Scene.of(
            """
            CREATE EXTENSION hstore; CREATE SCHEMA x; CREATE EXTENSION unaccent SCHEMA x;
            UPDATE pg_extension SET extname = 'home made' WHERE extname = 'unaccent'""");

    assertThat(scene.audit().passed()).isTrue();
    assertThat(notes(scene.audit()))
        .extracting(Finding::message)
        .containsExactly(
            scene.named(
                "LOGIN, through PUBLIC, can run functions of extension \"home made\", which has"
                    + " the opaque functions unaccent."));

    scene.administer("REVOKE USAGE ON SCHEMA x FROM LOGIN");
    assertThat(notes(scene.audit())).isEmpty();
  }

  @Test
  void anOpaqueFunctionIsNamedUnlessAReviewHasSeenIt() {
    Scene scene =
        Scene.of(
            """
            CREATE EXTENSION isn;
            CREATE FUNCTION newer(text) RETURNS text LANGUAGE c AS '$libdir/fuzzystrmatch', 'soundex';
            ALTER EXTENSION isn ADD FUNCTION newer;
            CREATE FUNCTION my_crosstab(text) RETURNS SETOF record
              LANGUAGE c AS '$libdir/tablefunc', 'crosstab';
            CREATE TRUSTED LANGUAGE other HANDLER plpgsql_call_handler;
            CREATE FUNCTION unread() RETURNS int LANGUAGE other AS 'BEGIN RETURN 1; END';
            CREATE FUNCTION read() RETURNS int LANGUAGE plpgsql AS 'BEGIN RETURN 1; END'""");

    List<Finding> notes = notes(scene.audit());
    assertThat(notes)
        .extracting(Finding::object)
        .containsExactly("public.newer(pg_catalog.text)", "public.unread()");

    notes.forEach(note -> scene.database().execute(String.join("\n", note.fix())));
    assertThat(notes(scene.audit())).isEmpty();
  }

  private static List<Finding> notes(AuditReport report) {
    List<Rule> rules = List.of(Rule.UNREVIEWED_EXTENSION, Rule.OPAQUE_FUNCTION);
    return report.findings().stream().filter(finding -> rules.contains(finding.rule())).toList();
  }
}
