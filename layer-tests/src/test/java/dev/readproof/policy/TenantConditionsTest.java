package dev.readproof.policy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.readproof.role.Scene;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

/** Which row-level policies the audit takes as keeping to one tenant, as PostgreSQL prints them. */
class TenantConditionsTest {
  static final List<Integer> VERSIONS = Scene.VERSIONS;

  private static final String FUNCTIONS =
      """
      CREATE FUNCTION plain() RETURNS int STABLE LANGUAGE sql AS $$ SELECT SETTING::int; $$;
      CREATE FUNCTION hr."In Plpgsql"() RETURNS int STABLE LANGUAGE plpgsql SET search_path = '' AS $$
        BEGIN -- A comment.
          RETURN NULLIF(pg_catalog.current_setting('App.Tenant_Id', TRUE), '')::INT4;
        END; $$;
      CREATE FUNCTION cached() RETURNS int IMMUTABLE LANGUAGE sql AS $$ SELECT SETTING::int $$;
      CREATE FUNCTION replaced() RETURNS int STABLE LANGUAGE sql SET app.tenant_id = 2 AS $$ SELECT SETTING::int $$;
      CREATE FUNCTION shifted() RETURNS int STABLE LANGUAGE sql AS $$ SELECT SETTING::int + 1 $$;
      CREATE FUNCTION second() RETURNS int STABLE LANGUAGE sql AS $$ SELECT SETTING::int; SELECT 2 $$;
      CREATE FUNCTION plain(int) RETURNS int STABLE LANGUAGE sql AS $$ SELECT $1 $$;
      """;

  private static final List<String> CONFINING =
      List.of(
          "tenant_id = SETTING::int",
          "SETTING::bigint = tenant_id",
          "tenant_id::text = current_setting('app.tenant_id', true)",
          "tenant_id = nullif(current_setting('app.tenant_id', true), '')::int",
          "tenant_id = coalesce(nullif(SETTING, ''), '0')::int",
          "tenant_id = (SELECT SETTING::int)",
          "tenant_id = (SELECT plain())",
          "tenant_id = hr.\"In Plpgsql\"()",
          "note <> 'x' AND (note = 'y' OR note LIKE '%') AND tenant_id = plain()",
          "tenant_id IS NULL OR tenant_id = SETTING::int",
          "false");

  private static final List<String> OPEN =
      List.of(
          "true",
          "tenant_id <> SETTING::int",
          "tenant_id >= SETTING::int",
          "NOT (tenant_id = SETTING::int)",
          "(tenant_id = SETTING::int) IS NOT TRUE",
          "(tenant_id = SETTING::int) = false",
          "tenant_id IS NOT NULL",
          "tenant_id = SETTING::int OR note = 'hidden'",
          "tenant_id = SETTING::int + 1",
          "other_id = SETTING::int",
          "tenant_id::boolean = SETTING::boolean",
          "tenant_id::varchar(1) = SETTING",
          "tenant_id = coalesce(current_setting('app.tenant', true)::int, 12)",
          "tenant_id = coalesce(nullif(SETTING, '1')::int, tenant_id)",
          "tenant_id = (SELECT SETTING::int UNION SELECT 12 ORDER BY 1 DESC LIMIT 1)",
          "CASE WHEN note = 'hidden' THEN true ELSE tenant_id = SETTING::int END",
          "tenant_id = plain(12)",
          "\"false\"");

  /** These show no other row here, but could. */
  private static final List<String> DOUBTFUL =
      List.of(
          "tenant_id = cached()",
          "tenant_id = replaced()",
          "tenant_id = shifted()",
          "tenant_id = second()");

  @TempDir Path folder;

  @ParameterizedTest
  @FieldSource("VERSIONS")
  void onlyKnownFormsPass(int major) {
    Shop shop = new Shop(folder, major);
    List<String> conditions = new ArrayList<>(CONFINING);
    StringBuilder sql = new StringBuilder(FUNCTIONS);
    if (major >= 14) {
      sql.append("CREATE FUNCTION standard() RETURNS int STABLE RETURN SETTING::int;");
      sql.append(
          "CREATE FUNCTION block() RETURNS int STABLE BEGIN ATOMIC SELECT SETTING::int; END;");
      conditions.addAll(List.of("tenant_id = standard()", "tenant_id = block()"));
    }
    int confining = conditions.size();
    conditions.addAll(OPEN);
    conditions.addAll(DOUBTFUL);
    for (int i = 0; i < conditions.size(); i++) {
      sql.append(
          """
          CREATE TABLE t%1$d (tenant_id int, other_id int, note text, "false" boolean DEFAULT true);
          INSERT INTO t%1$d VALUES (1, 1, 'own'), (2, 1, 'hidden'), (12, 1, 'hidden');
          ALTER TABLE t%1$d ENABLE ROW LEVEL SECURITY; GRANT SELECT ON t%1$d TO LOGIN;
          CREATE POLICY p ON t%1$d USING (%2$s);
          """
              .formatted(i, conditions.get(i)));
    }
    String setup =
        shop.scene.named(sql.toString()).replace("SETTING", "current_setting('app.tenant_id')");
    // The driver would split BEGIN ATOMIC at its semicolon.
    shop.scene.database().execute("DO $all$ BEGIN EXECUTE $sql$" + setup + "$sql$; END $all$");

    List<String> findings = shop.findings();
    for (int i = 0; i < conditions.size(); i++) {
      String condition = conditions.get(i);
      assertThat(findings.contains("tenant-gap public.t" + i))
          .as(condition)
          .isEqualTo(i >= confining);
      if (!DOUBTFUL.contains(condition)) {
        assertThat(shop.read("TABLE t" + i).contains("hidden"))
            .as(condition)
            .isEqualTo(i >= confining);
      }
    }
  }

  @ParameterizedTest
  @FieldSource("VERSIONS")
  void aRestrictivePolicyOrNoneAtAllIsEnoughAndOtherRolesPoliciesDoNotCount(int major) {
    Shop shop = new Shop(folder, major);
    shop.scene.administer(
        """
        CREATE POLICY every ON orders USING (true);
        CREATE POLICY only_own ON orders AS RESTRICTIVE TO LOGIN USING (tenant_id = current_setting('app.tenant_id')::int);
        DROP POLICY own ON users;
        CREATE ROLE GROUP1; CREATE POLICY application ON users TO GROUP1 USING (true);
        CREATE POLICY writes ON users FOR UPDATE USING (true)""");

    assertThat(shop.findings()).isEmpty();
    assertThat(shop.read("SELECT item FROM orders UNION SELECT name FROM users"))
        .isEqualTo("[{\"item\":\"tea\"}]");
  }
}
