package dev.readproof.role;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.readproof.privileges.Audit;
import dev.readproof.privileges.AuditReport;
import dev.readproof.privileges.Finding;
import dev.readproof.privileges.Rule;
import dev.readproof.support.Launcher;
import dev.readproof.support.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

/** Logins that can only read must pass, with at most notes. */
class NoFalseAlarmTest {
  static final List<Integer> VERSIONS = Scene.VERSIONS;

  @ParameterizedTest
  @FieldSource("VERSIONS")
  void readersPassWithEveryBundledExtension(int major) {
    Scene scene =
        Scene.of(
            major,
            """
            DO $$ DECLARE e name; BEGIN
              FOR e IN SELECT name FROM pg_available_extensions
                       WHERE name !~ 'pl(perl|python|tcl)' LOOP
                EXECUTE format('CREATE EXTENSION IF NOT EXISTS %I CASCADE', e);
              END LOOP;
            END $$;
            CREATE TYPE span AS RANGE (subtype = float8);
            CREATE TABLE t (id serial);
            CREATE FUNCTION f() RETURNS void LANGUAGE sql AS 'DELETE FROM t';
            CREATE FUNCTION e() RETURNS event_trigger LANGUAGE plpgsql SECURITY DEFINER
              AS 'BEGIN END'""");
    assertThat(Integer.parseInt(scene.database().value("SELECT count(*) FROM pg_extension")))
        .isGreaterThan(35);
    scene.administer(
        """
        GRANT SELECT ON ALL SEQUENCES IN SCHEMA public TO LOGIN;
        ALTER DEFAULT PRIVILEGES GRANT SELECT ON TABLES TO LOGIN;
        ALTER DEFAULT PRIVILEGES GRANT USAGE ON SCHEMAS TO LOGIN;
        ALTER DEFAULT PRIVILEGES GRANT EXECUTE ON FUNCTIONS TO LOGIN""");
    assertThat(rules(scene.audit()))
        .containsExactly(Rule.TEMPORARY_OBJECTS, Rule.STOCK_FUNCTION, Rule.DBLINK);

    scene.administer("GRANT pg_monitor TO LOGIN");
    assertThat(Scene.blocking(scene.audit())).isEmpty();
  }

  @ParameterizedTest
  @FieldSource("VERSIONS")
  void theClinicsLoginCanOnlyReadItsThreeTables(int major) throws IOException {
    Scene scene =
        Scene.of(major, Files.readString(Launcher.HOME.resolve("fixtures/clinic/schema.sql")));
    scene.administer("GRANT CREATE ON SCHEMA public TO PUBLIC; CREATE TABLE unlisted ()");
    String script = Files.readString(Launcher.HOME.resolve("roles/schema.sql"));
    scene.database().execute(script);
    scene.database().execute(script);

    AuditReport report = scene.withCatalog(scene.login(), s -> Audit.run(s, "readproof_reader"));
    assertThat(Scene.blocking(report)).isEmpty();
    assertThat(
            scene
                .database()
                .value(
                    """
                    SELECT string_agg(table_name || ' ' || privilege_type, ', ' ORDER BY table_name)
                    FROM information_schema.table_privileges WHERE grantee = 'readproof_reader'"""))
        .isEqualTo("appointments SELECT, doctors SELECT, patients SELECT");
    assertThat(
            scene
                .database()
                .value("SELECT rolpassword FROM pg_authid WHERE rolname = 'readproof_reader'"))
        .isNull();
  }

  @ParameterizedTest
  @FieldSource("VERSIONS")
  void publicsCreateIsANoteOnlyWhereItIsStock(int major) {
    Scene scene = Scene.of(major, "GRANT CREATE ON SCHEMA public TO PUBLIC");
    assertThat(rules(scene.audit())).contains(major < 15 ? Rule.STOCK_CREATE : Rule.CREATE_OBJECT);
    assertThat(scene.audit().passed()).isEqualTo(major < 15);

    scene.administer("GRANT CREATE ON SCHEMA public TO LOGIN");
    assertThat(rules(scene.audit())).contains(Rule.CREATE_OBJECT);
  }

  @Test
  void onlyPostgisOwnExtentFunctionIsExcused() {
    Scene scene =
        Scene.of(
            "CREATE FUNCTION st_estimatedextent() RETURNS int LANGUAGE sql SECURITY DEFINER"
                + " AS 'SELECT 1'");
    assertThat(Scene.blocking(scene.audit()))
        .containsExactly("security-definer public.st_estimatedextent()");

    // The library that PostGIS 3.3 declares for it. Only a superuser can name one.
    scene.administer(
        "UPDATE pg_proc SET probin = '$libdir/postgis-3' WHERE proname = 'st_estimatedextent'");
    assertThat(Scene.blocking(scene.audit())).isEmpty();
  }

  @ParameterizedTest
  @FieldSource("VERSIONS")
  void aRightThatTheKindOfRelationHasNoUseForIsNoFinding(int major) throws SQLException {
    Scene scene =
        Scene.of(
            major,
            """
            CREATE VIEW v AS SELECT 1 AS id; CREATE MATERIALIZED VIEW m AS TABLE v;
            CREATE FOREIGN DATA WRAPPER w; CREATE SERVER far FOREIGN DATA WRAPPER w;
            CREATE FOREIGN TABLE f (id int) SERVER far; CREATE TABLE t (id int)""");
    scene.administer(
        """
        GRANT REFERENCES, REFERENCES (id) ON v, m, f TO LOGIN;
        GRANT INSERT, UPDATE, DELETE, TRUNCATE, TRIGGER ON m TO LOGIN""");
    assertThat(Scene.blocking(scene.audit())).isEmpty();
    for (String use :
        List.of(
            "ALTER TABLE t ADD FOREIGN KEY (id) REFERENCES v (id)",
            "ALTER TABLE t ADD FOREIGN KEY (id) REFERENCES m (id)",
            "ALTER TABLE t ADD FOREIGN KEY (id) REFERENCES f (id)",
            "INSERT INTO m VALUES (1)",
            "UPDATE m SET id = 2",
            "DELETE FROM m",
            "TRUNCATE m",
            "TABLE m FOR UPDATE",
            "BEGIN; LOCK m",
            "CREATE TRIGGER g AFTER UPDATE ON m EXECUTE FUNCTION tsvector_update_trigger()")) {
      assertThatThrownBy(() -> scene.as(Scene.ADMINISTRATOR, use), use)
          .hasFieldOrPropertyWithValue("SQLState", "42809");
    }

    scene.administer("GRANT TRUNCATE ON v TO LOGIN");
    scene.as(scene.login(), "BEGIN; LOCK v");
    assertThat(Scene.blocking(scene.audit())).containsExactly("table-write public.v");
  }

  @Test
  void aTemporaryTableIsNotOwnership() throws SQLException {
    Scene scene = Scene.of("SELECT");
    try (var session = scene.database().connect(scene.login());
        var statement = session.createStatement()) {
      statement.execute("CREATE TEMP TABLE mine (id serial); CREATE TYPE pg_temp.e AS ENUM ()");
      assertThat(Scene.blocking(scene.audit())).isEmpty();
    }
  }

  @Test
  void aViewThatObeysThePoliciesIsNoGap() throws SQLException {
    Scene scene =
        Scene.of(
            "CREATE TABLE t AS SELECT 1 AS id; ALTER TABLE t ENABLE ROW LEVEL SECURITY;"
                + "CREATE VIEW v AS TABLE t");
    scene.administer(
        """
        CREATE ROLE GROUP1; ALTER TABLE t OWNER TO GROUP1; ALTER VIEW v OWNER TO GROUP1;
        ALTER TABLE t FORCE ROW LEVEL SECURITY""");
    if (TestDatabase.MAJOR >= 15) {
      scene.administer(
          "CREATE VIEW w WITH (security_invoker = on) AS TABLE t; GRANT SELECT ON w TO LOGIN");
      assertThat(scene.as(scene.login(), "SELECT count(*) FROM w")).isEqualTo("0");
    }
    assertThat(scene.as(scene.login(), "SELECT count(*) FROM v")).isEqualTo("0");
    assertThat(Scene.blocking(scene.audit())).isEmpty();
  }

  @Test
  void aClosedSchemaMakesPublicsRightsDormantUntilItOpens() {
    Scene scene = Scene.of("SELECT");
    // The row in pg_init_privs is what an extension's script would leave.
    scene.administer(
        """
        CREATE SCHEMA jobs; CREATE TABLE jobs.log (); GRANT DELETE ON jobs.log TO PUBLIC;
        INSERT INTO pg_init_privs SELECT oid, tableoid, 0, 'e', relacl FROM pg_class
          WHERE oid = 'jobs.log'::regclass;
        CREATE FUNCTION jobs.run() RETURNS int LANGUAGE sql SECURITY DEFINER AS 'SELECT 1'""");
    assertThatThrownBy(() -> scene.as(scene.login(), "DELETE FROM jobs.log"))
        .hasFieldOrPropertyWithValue("SQLState", "42501");
    AuditReport closed = scene.audit();
    assertThat(closed.passed()).isTrue();
    assertThat(rules(closed)).filteredOn(Rule.DORMANT_GRANT::equals).hasSize(2);

    scene.administer("GRANT USAGE ON SCHEMA jobs TO LOGIN");
    assertThat(Scene.blocking(scene.audit()))
        .containsExactly("table-write jobs.log", "security-definer jobs.run()");
  }

  @Test
  void theFixesOfNotesWorkToo() throws SQLException {
    Scene scene =
        Scene.of(
            """
            CREATE EXTENSION dblink;
            CREATE TABLE people (id int, "dateOfBirth" date, password_hash text, address_id int,
              email_sent_at date, tokenizer text)""");
    TestDatabase elsewhere = Scene.of("CREATE TABLE t ()").database();
    elsewhere.execute("GRANT SELECT ON t TO " + scene.login());
    AuditReport report = scene.audit();
    assertThat(rules(report))
        .containsExactly(
            Rule.PERSONAL_DATA,
            Rule.TEMPORARY_OBJECTS,
            Rule.STOCK_FUNCTION,
            Rule.DBLINK,
            Rule.OTHER_DATABASE);
    assertThat(report.findings().get(0).message())
        .endsWith("public.people, which has \"dateOfBirth\", password_hash.");

    report
        .findings()
        .forEach(finding -> scene.database().execute(String.join("\n", finding.fix())));

    assertThat(scene.audit().findings()).isEmpty();
    assertThat(scene.as(scene.login(), "SELECT count(tokenizer) FROM people")).isEqualTo("0");
  }

  private static List<Rule> rules(AuditReport report) {
    return report.findings().stream().map(Finding::rule).toList();
  }
}
