package dev.readproof.role;

import static org.assertj.core.api.Assertions.assertThat;

import dev.readproof.privileges.Audit;
import dev.readproof.privileges.Finding;
import dev.readproof.support.TestDatabase;
import dev.readproof.text.Resources;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The audit covers the whole model, and these fail when a new PostgreSQL adds to it. */
class PrivilegeModelTest {
  @Test
  void everyCatalogWithAnOwnerOrAnAccessListIsRead() {
    String catalogs =
        Scene.of("SELECT")
            .database()
            .value(
                """
                SELECT string_agg(DISTINCT relname, ' ')
                FROM pg_attribute JOIN pg_class c ON c.oid = attrelid
                WHERE relnamespace = 'pg_catalog'::regnamespace AND relkind = 'r'
                  AND (atttypid = 'aclitem[]'::regtype OR attname ~ 'owner$')
                  AND relname <> 'pg_init_privs'""");
    String holdings = Resources.read(Audit.class, "holdings.sql");
    assertThat(catalogs.split(" "))
        .hasSizeGreaterThan(20)
        .allSatisfy(
            catalog -> assertThat(holdings).containsPattern("pg_catalog\\." + catalog + "\\b"));
  }

  @Test
  void everyPredefinedRoleIsAFindingUnlessItOnlyReads() {
    Scene scene = Scene.of("SELECT");
    String roles =
        scene
            .database()
            .value(
                "SELECT string_agg(rolname, ',') FROM pg_roles"
                    + " WHERE rolname ~ '^pg_' AND rolname <> 'pg_database_owner'");
    scene.administer("GRANT " + roles + " TO LOGIN");
    List<String> found =
        scene.audit().findings().stream().filter(Finding::blocking).map(Finding::object).toList();

    assertThat(roles.split(","))
        .filteredOn(role -> !found.contains(role))
        .isSubsetOf(
            "pg_read_all_data",
            "pg_monitor",
            "pg_read_all_settings",
            "pg_read_all_stats",
            "pg_stat_scan_tables",
            "pg_use_reserved_connections");
    assertThat(found).contains("pg_execute_server_program", "pg_signal_backend");
  }

  @Test
  void everyKindOfOwnedObjectIsFoundOnceAndItsFixRuns() {
    Scene scene =
        Scene.of(
            """
            CREATE FOREIGN DATA WRAPPER w;
            CREATE FUNCTION on_ddl() RETURNS event_trigger LANGUAGE plpgsql AS 'BEGIN END'""");
    scene.administer(
        """
        ALTER ROLE LOGIN SUPERUSER; SET ROLE LOGIN;
        CREATE SCHEMA "Odd one";
        CREATE TABLE t (a serial PRIMARY KEY, b int GENERATED ALWAYS AS IDENTITY, c text);
        CREATE VIEW v AS TABLE t; CREATE MATERIALIZED VIEW m AS TABLE t; CREATE SEQUENCE s;
        CREATE TYPE pair AS (a int); CREATE DOMAIN d AS int; CREATE TYPE r AS RANGE (subtype = d);
        CREATE FUNCTION f(int, int) RETURNS int LANGUAGE sql AS 'SELECT 1';
        CREATE PROCEDURE p() LANGUAGE sql AS 'SELECT 1';
        CREATE AGGREGATE g(int) (sfunc = f, stype = int);
        CREATE OPERATOR <+> (function = f, leftarg = int, rightarg = int);
        CREATE OPERATOR CLASS c FOR TYPE int USING hash AS OPERATOR 1 =;
        CREATE COLLATION k FROM "C"; CREATE CONVERSION n FOR 'LATIN1' TO 'UTF8' FROM iso8859_1_to_utf8;
        CREATE STATISTICS x ON a, b FROM t; CREATE PUBLICATION u; SELECT lo_create(70000);
        CREATE TEXT SEARCH CONFIGURATION tc (COPY = simple);
        CREATE TEXT SEARCH DICTIONARY td (TEMPLATE = simple);
        CREATE FOREIGN DATA WRAPPER w2; CREATE SERVER far FOREIGN DATA WRAPPER w;
        CREATE FOREIGN TABLE ft () SERVER far;
        CREATE TRUSTED LANGUAGE l HANDLER plpgsql_call_handler;
        CREATE EVENT TRIGGER e ON sql_drop EXECUTE FUNCTION on_ddl();
        CREATE SUBSCRIPTION b CONNECTION '' PUBLICATION u WITH (connect = false, slot_name = NONE);
        RESET ROLE; ALTER ROLE LOGIN NOSUPERUSER""");

    List<Finding> owned = scene.audit().findings().stream().filter(Finding::blocking).toList();

    assertThat(String.join(", ", owned.stream().map(Finding::kind).sorted().toList()))
        .isEqualTo(
            "aggregate, collation, conversion, event trigger, foreign table, foreign-data wrapper,"
                + " function, language, large object, materialized view, operator, operator class,"
                + " operator family, procedure, publication, schema, sequence, server, statistics"
                + " object, subscription, table, text search configuration, text search dictionary,"
                + " type, type, type, view");
    scene
        .database()
        .execute(String.join("\n", owned.stream().flatMap(f -> f.fix().stream()).toList()));
    assertThat(Scene.blocking(scene.audit()))
        .isEqualTo(
            TestDatabase.MAJOR >= 14 && TestDatabase.MAJOR < 17
                ? List.of("owner public.r_multirange")
                : List.of());
  }

  @Test
  void theChainNamesEveryLink() {
    Scene scene = Scene.of("CREATE TABLE t ()");
    scene.administer(
        """
        CREATE ROLE GROUP1 NOINHERIT; CREATE ROLE GROUP2; GRANT INSERT, DELETE ON t TO GROUP2;
        GRANT GROUP2 TO GROUP1; GRANT GROUP1 TO LOGIN""");
    Finding finding = scene.audit().findings().get(0);
    assertThat(String.join("; ", finding.chain()))
        .isEqualTo(
            scene.named(
                "LOGIN is a member of GROUP1; GROUP1 can SET ROLE to GROUP2;"
                    + " GROUP2 holds DELETE, INSERT on table public.t"));
    assertThat(finding.fix())
        .singleElement()
        .asString()
        .startsWith(scene.named("REVOKE GROUP1 FROM LOGIN"));
  }
}
