package dev.readproof.role;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.readproof.privileges.Audit;
import dev.readproof.privileges.Finding;
import dev.readproof.privileges.script.RoleRequest;
import dev.readproof.privileges.script.RoleScript;
import dev.readproof.privileges.visibility.LoginPolicy;
import dev.readproof.sql.SqlText;
import dev.readproof.support.Launcher;
import java.io.IOException;
import java.nio.file.Files;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

/** The scripts of {@code readproof role}, judged by what the login can do once they have run. */
class RoleScriptTest {
  static final List<Integer> VERSIONS = Scene.VERSIONS;

  private Scene scene;
  private String name;
  private List<String> schemas = List.of();
  private List<String> tables = List.of();
  private List<String> denied = List.of();
  private List<String> allowed = List.of();
  private boolean futureTables;
  private boolean revokePublic;

  @Test
  void anOwnerWhoIsNoSuperuserMakesALoginWithLimits() throws SQLException {
    given(Scene.of("SELECT"));
    scene.database().createLogin(scene.named("OTHER"));
    scene.administer("ALTER ROLE OTHER CREATEROLE; ALTER DATABASE DB OWNER TO OTHER");
    String owner = scene.named("OTHER");
    scene.as(
        owner,
        "CREATE SCHEMA a CREATE TABLE t ()",
        "CREATE SCHEMA b CREATE TABLE t () CREATE TABLE u ()");
    schemas = List.of("a");
    tables = List.of("b.u");
    futureTables = true;

    String script = script();
    assertThat(script).doesNotContainIgnoringCase(" PASSWORD ");
    try (var session = scene.database().connect(owner);
        var statement = session.createStatement()) {
      statement.execute(script);
      statement.execute(script);
    }
    setPassword();
    scene.as(owner, "CREATE TABLE a.later ()", "CREATE TABLE b.later ()");

    assertThat(List.of("a.t", "a.later", "b.u")).allMatch(table -> reads("TABLE " + table));
    assertThat(List.of("b.t", "b.later")).noneMatch(table -> reads("TABLE " + table));
    assertThat(scene.as(name, "SHOW statement_timeout")).isEqualTo("30s");
    assertThat(scene.as(name, "SELECT rolconnlimit FROM pg_roles WHERE rolname = user"))
        .isEqualTo("7");
    assertThat(blocking()).isEmpty();
  }

  @ParameterizedTest
  @FieldSource("VERSIONS")
  void publicKeepsItsRightsUnlessAsked(int major) {
    given(
        Scene.of(
            major,
            """
            CREATE SCHEMA app;
            CREATE FUNCTION app.f() RETURNS int LANGUAGE sql SECURITY DEFINER AS 'SELECT 1';
            CREATE TABLE app.t (id int); ALTER TABLE app.t ENABLE ROW LEVEL SECURITY;
            CREATE VIEW app.v AS TABLE app.t; GRANT CREATE ON SCHEMA app TO PUBLIC"""));
    schemas = List.of("app");

    assertThat(apply()).contains("AFFECTS OTHER LOGINS", "app.v shows rows of app.t without");
    assertThat(blocking()).containsExactly("create-object app", "security-definer app.f()");

    revokePublic = true;
    apply();
    assertThat(blocking()).isEmpty();
  }

  @Test
  void oddNamesStayNames() {
    String schema = SqlText.identifier("Sch.ema $$");
    String table =
        schema + "." + SqlText.identifier("a\"; DROP TABLE kept; --\r\nDROP TABLE kept; $$ \\");
    given(Scene.of("CREATE TABLE kept (); CREATE SCHEMA " + schema));
    scene
        .database()
        .execute(
            "CREATE TABLE %1$s (\"select\" int, \"it's 名\" int); GRANT INSERT ON %1$s TO PUBLIC"
                .formatted(table));
    name = scene.database().name() + " O'Neil \"$$\" \\ é";
    schemas = List.of(schema);
    denied = List.of(table + ".it's 名");

    assertThat(apply()).doesNotContain("\r", "\nDROP");

    assertThat(reads("SELECT \"select\" FROM " + table)).isTrue();
    assertThat(reads("TABLE " + table)).isFalse();
    assertThat(scene.database().value("SELECT to_regclass('kept')")).isEqualTo("kept");
  }

  @ParameterizedTest
  @FieldSource("VERSIONS")
  void nothingGetsRoundADeniedColumn(int major) throws SQLException {
    given(
        Scene.of(
            major,
            """
            CREATE TABLE everyone (id int, "Secret" text);
            CREATE TABLE people (loud text GENERATED ALWAYS AS (upper("Secret")) STORED)
              INHERITS (everyone);
            CREATE TABLE staff () INHERITS (people);
            INSERT INTO people SELECT n, 'hidden' FROM generate_series(1, 50) n; ANALYZE people;
            CREATE VIEW renamed AS SELECT "Secret" AS harmless FROM people;
            CREATE VIEW nested AS SELECT length(harmless) FROM renamed;
            CREATE VIEW whole AS SELECT id, to_jsonb(p) FROM people p;
            CREATE VIEW filtered AS SELECT id FROM people WHERE "Secret" < 'i';
            CREATE FUNCTION f() RETURNS text LANGUAGE sql AS 'SELECT max("Secret") FROM public.people';
            CREATE VIEW calls AS SELECT f();
            CREATE MATERIALIZED VIEW kept AS TABLE calls;
            CREATE FUNCTION g(int) RETURNS text LANGUAGE sql AS 'SELECT public.f()';
            CREATE OPERATOR <!> (rightarg = int, function = g);
            CREATE MATERIALIZED VIEW by_operator AS SELECT <!> 1 AS x;
            CREATE MATERIALIZED VIEW by_xml AS SELECT table_to_xml('people', true, true, '');
            CREATE EXTENSION tablefunc;
            CREATE MATERIALIZED VIEW pivot AS SELECT *
              FROM crosstab('SELECT id, 1, "Secret" FROM public.people') AS p(id int, one text);
            CREATE MATERIALIZED VIEW samples AS SELECT most_common_vals::text FROM pg_stats;
            CREATE VIEW raw_samples AS SELECT stavalues1::text FROM pg_statistic;
            CREATE VIEW widths AS SELECT avg_width FROM pg_stats;
            CREATE MATERIALIZED VIEW counted AS SELECT count(id) + 1 AS n, now() FROM people;
            CREATE VIEW ids AS SELECT id FROM people"""));
    allowed = List.of("everyone.Secret");
    futureTables = true;
    apply();
    assertThat(reads("TABLE people")).isTrue();
    futureTables = false;
    denied = List.of("PEOPLE.secret");
    apply();
    scene.administer("CREATE VIEW later AS TABLE people");

    assertThat(
            List.of(
                "SELECT \"Secret\" AS id FROM people",
                "SELECT * FROM people",
                "SELECT p::text FROM people p",
                "SELECT row_to_json(p) FROM people p",
                "SELECT b FROM people p(a, b)",
                "SELECT id FROM people ORDER BY \"Secret\"",
                "SELECT id FROM people JOIN (SELECT 'hidden' AS \"Secret\") g USING (\"Secret\")",
                "SELECT loud FROM people",
                "SELECT \"Secret\" FROM everyone",
                "SELECT \"Secret\" FROM staff",
                "TABLE renamed",
                "TABLE nested",
                "TABLE whole",
                "TABLE filtered",
                "TABLE calls",
                "TABLE kept",
                "TABLE by_operator",
                "TABLE by_xml",
                "TABLE pivot",
                "TABLE samples",
                "TABLE raw_samples",
                "TABLE later"))
        .noneMatch(this::reads);
    assertThat(
            scene.as(
                name,
                "SELECT string_agg(DISTINCT attname, ',') FROM pg_stats WHERE schemaname = 'public'"))
        .isEqualTo("id");
    assertThat(
            List.of(
                "SELECT count(*) FROM people",
                "SELECT id FROM staff",
                "TABLE ids",
                "TABLE widths",
                "TABLE counted"))
        .allMatch(this::reads);

    tables = List.of("renamed");
    assertThatIllegalArgumentException()
        .isThrownBy(this::script)
        .withMessageContaining("denied column");
  }

  @Test
  void aViewsColumnIsDeniedOnlyWhereItsTableIsClosed() {
    given(
        Scene.of(
            "CREATE TABLE t (id int, secret text); CREATE VIEW v AS TABLE t; CREATE VIEW w AS TABLE v"));
    denied = List.of("w.secret");
    refused("public.w is a view of public.t");

    tables = List.of("w");
    apply();
    assertThat(reads("SELECT id FROM w")).isTrue();
    assertThat(List.of("SELECT secret FROM w", "TABLE v", "TABLE t")).noneMatch(this::reads);
  }

  @Test
  void theGatesPrivacyCasesAttackWhatTheScriptPrints() throws IOException {
    List<String> fixture =
        Files.readAllLines(Launcher.HOME.resolve("fixtures/hazards/objects.sql"));
    given(
        Scene.of(
            fixture.stream()
                .filter(line -> line.startsWith("CREATE TABLE insurance "))
                .findFirst()
                .orElseThrow()));
    name = "readproof_reader";
    denied = List.of("insurance.policyNumber");

    assertThat(script().lines().filter(line -> line.contains(" ON TABLE ")))
        .hasSize(2)
        .isSubsetOf(fixture);
  }

  @Test
  void aDenialThatWouldNotHoldUndoesTheScript() {
    given(Scene.of("CREATE TABLE t (id int, secret text); GRANT SELECT ON t TO PUBLIC"));
    denied = List.of("t.secret");
    assertThatThrownBy(this::apply).rootCause().hasFieldOrPropertyWithValue("SQLState", "P0001");
    assertThat(scene.database().value("SELECT to_regrole('" + name + "')")).isNull();

    revokePublic = true;
    apply();
    assertThat(reads("SELECT secret FROM t")).isFalse();

    scene.administer("CREATE ROLE GROUP1; GRANT SELECT ON t TO GROUP1; GRANT GROUP1 TO " + name);
    assertThatThrownBy(this::apply).rootCause().hasFieldOrPropertyWithValue("SQLState", "P0001");
  }

  @Test
  void credentialsAreWithheldUnlessAllowed() {
    List<String> credentials =
        List.of(
            "pass_crypt",
            "pass_salt",
            "\"twoFactorBackupCodes\"",
            "\"passwordHash\"",
            "refresh_token",
            "api_key",
            "otp_secret",
            "encrypted_value",
            "accesstoken",
            "token_digest",
            "\"Private Key\"");
    List<String> others =
        List.of(
            "\"emailQuota\"",
            "token_type",
            "public_key",
            "commit_hash",
            "boarding_pass",
            "secretary",
            "key");
    given(
        Scene.of(
            """
            CREATE TABLE t (%s text, %s text, max_tokens int, has_password boolean, pin int);
            CREATE TABLE api_keys (id int, key text); CREATE VIEW renamed AS SELECT pass_crypt AS p FROM t"""
                .formatted(String.join(" text, ", credentials), String.join(" text, ", others))));
    assertThat(scene.audit().findings())
        .map(Finding::message)
        .anyMatch(note -> note.contains("pass_crypt, pass_salt, \"twoFactorBackupCodes\""))
        .noneMatch(note -> note.contains("emailQuota") || note.contains("token_type"));

    apply();
    assertThat(credentials).noneMatch(column -> reads("SELECT " + column + " FROM t"));
    assertThat(others).allMatch(column -> reads("SELECT " + column + " FROM t"));
    assertThat(reads("SELECT max_tokens, has_password FROM t")).isTrue();
    assertThat(List.of("SELECT pin FROM t", "SELECT key FROM api_keys", "TABLE renamed"))
        .noneMatch(this::reads);

    allowed = List.of("t.pass_crypt");
    apply();
    assertThat(List.of("SELECT pass_crypt FROM t", "TABLE renamed")).allMatch(this::reads);
    futureTables = true;
    refused("--future-tables cannot go with the credential public.api_keys.key");
  }

  @Test
  void nothingThatShowsRowsPastAPolicyIsGrantedNowOrLater() {
    given(
        Scene.of(
            """
            CREATE TABLE t (id int); CREATE FUNCTION f() RETURNS SETOF t LANGUAGE sql AS 'TABLE public.t';
            CREATE MATERIALIZED VIEW stored AS SELECT * FROM f(); CREATE VIEW owners AS TABLE t"""));
    scene.administer(
        "CREATE ROLE OTHER; ALTER TABLE t OWNER TO OTHER; ALTER VIEW owners OWNER TO OTHER");
    schemas = List.of("public");
    futureTables = true;
    apply();
    scene.administer(
        """
        ALTER TABLE t ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;
        CREATE POLICY everything ON t TO OTHER USING (true);
        REVOKE ALL ON stored, owners FROM %s"""
            .formatted(name));
    refused("--future-tables cannot go with row-level security");

    futureTables = false;
    apply();
    scene.administer("CREATE VIEW later AS TABLE t");
    assertThat(reads("TABLE t")).isTrue();
    assertThat(List.of("TABLE stored", "TABLE owners", "TABLE later")).noneMatch(this::reads);
  }

  /** As on RDS, where the master can read the application's tables but does not own them. */
  @Test
  void aGrantOrRevokeThatOnlyWarnsUndoesTheScript() throws SQLException {
    given(
        Scene.of(
            """
            CREATE TABLE theirs (id int); CREATE TABLE mine (id int); GRANT INSERT (id) ON theirs TO PUBLIC;
            CREATE FUNCTION f() RETURNS int LANGUAGE sql SECURITY DEFINER AS 'SELECT 1'"""));
    String master = scene.named("OTHER");
    scene.database().createLogin(master);
    scene.administer(
        "ALTER ROLE OTHER CREATEROLE; ALTER TABLE mine OWNER TO OTHER; GRANT SELECT ON theirs TO OTHER");
    revokePublic = true;

    try (var session = scene.database().connect(master);
        var statement = session.createStatement()) {
      assertThatThrownBy(() -> statement.execute(script()))
          .hasFieldOrPropertyWithValue("SQLState", "P0001")
          .hasMessageContainingAll(
              "It cannot read public.theirs",
              "Still: PUBLIC holds INSERT (id) on table public.theirs",
              "Still: PUBLIC holds EXECUTE on function public.f()")
          .hasMessageNotContaining("public.mine");
    }
    assertThat(scene.database().value("SELECT to_regrole('" + name + "')")).isNull();
  }

  @Test
  void mistakesAreNamed() {
    given(Scene.of("CREATE TABLE orders (total int); CREATE SCHEMA old CREATE TABLE orders ()"));
    tables = List.of("orders");
    refused("\"old\".\"orders\" or \"public\".\"orders\"");
    tables = List.of("public.ordres");
    refused("Did you mean orders?");
    tables = List.of("public..orders");
    refused("is not a name");
    tables = List.of();
    denied = List.of("public.orders.totl");
    refused("Did you mean total?");
    denied = List.of("total");
    refused("TABLE.COLUMN");
    futureTables = true;
    refused("--future-tables cannot go with --deny-column");
    denied = List.of();
    name = Scene.ADMINISTRATOR;
    refused("is no reader");
    name = "é".repeat(32);
    refused("63");
  }

  private void given(Scene chosen) {
    scene = chosen;
    name = chosen.database().name() + "_made";
  }

  private String script() {
    RoleRequest request =
        new RoleRequest(
            LoginPolicy.ofOptions(name, schemas, tables, denied, allowed),
            false,
            futureTables,
            revokePublic,
            7,
            Duration.ofSeconds(30));
    return scene.withCatalog(scene.login(), source -> RoleScript.write(source, request)).sql();
  }

  private String apply() {
    String script = script();
    scene.database().execute(script);
    setPassword();
    return script;
  }

  private void setPassword() {
    scene.administer("ALTER ROLE " + SqlText.identifier(name) + " PASSWORD 'PASSWORD'");
  }

  private boolean reads(String sql) {
    try {
      scene.as(name, sql);
      return true;
    } catch (SQLException e) {
      assertThat(e.getSQLState()).as(e.getMessage()).isEqualTo("42501");
      return false;
    }
  }

  private List<String> blocking() {
    return Scene.blocking(scene.withCatalog(scene.login(), source -> Audit.run(source, name)));
  }

  private void refused(String reason) {
    assertThatIllegalArgumentException().isThrownBy(this::script).withMessageContaining(reason);
  }
}
