package dev.readproof.role;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import dev.readproof.catalog.CatalogSource;
import dev.readproof.privileges.Audit;
import dev.readproof.privileges.Finding;
import dev.readproof.privileges.Rule;
import dev.readproof.privileges.Severity;
import dev.readproof.sql.SqlText;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.Tuple;
import net.jqwik.api.statistics.Statistics;

/** Random role graphs and grants: the audit must say what PostgreSQL then lets the login do. */
class RoleGraphTest {
  private static final List<String> ROLES = List.of("walker", "g1", "g2", "g3", "g4");

  /** Rights that bring others with them, which the audit does not list one by one. */
  private static final Set<Rule> SWEEPING =
      Set.of(Rule.SUPERUSER, Rule.OWNER, Rule.CREATE_ROLE, Rule.ROLE_ADMIN);

  private static final Map<String, Rule> ATTEMPTS =
      Map.of(
          "INSERT INTO t VALUES (1)", Rule.TABLE_WRITE,
          "UPDATE t SET id = 2", Rule.TABLE_WRITE,
          "DELETE FROM v", Rule.TABLE_WRITE,
          "SELECT nextval('s')", Rule.SEQUENCE_WRITE,
          "CREATE TABLE app.made ()", Rule.CREATE_OBJECT,
          "SELECT lo_put(70000, 0, 'x')", Rule.LARGE_OBJECT_WRITE,
          "COMMENT ON TYPE mood IS 'x'", Rule.OWNER,
          "CREATE ROLE made", Rule.CREATE_ROLE,
          "SET session_replication_role = replica", Rule.SUPERUSER,
          "SELECT pg_stat_reset()", Rule.RESTRICTED_FUNCTION);

  private static final Map<Integer, Scene> SCENES = new HashMap<>();

  record Membership(int member, int role, boolean inherit, boolean set, boolean admin) {
    String sql(int major) {
      String grant = "GRANT " + ROLES.get(role) + " TO " + ROLES.get(member);
      return major >= 16
          ? grant + " WITH INHERIT " + inherit + ", SET " + set + ", ADMIN " + admin
          : grant + (admin ? " WITH ADMIN OPTION" : "");
    }
  }

  @Provide
  Arbitrary<List<Membership>> memberships() {
    Arbitrary<Boolean> either = Arbitraries.of(true, false);
    Arbitrary<Boolean> seldom = Arbitraries.of(0, 1, 2, 3, 4, 5, 6, 7, 8, 9).map(n -> n == 9);
    // Edges lead only to later roles, since PostgreSQL refuses a cycle.
    return Combinators.combine(
            Arbitraries.of(0, 1, 2, 3), Arbitraries.of(1, 2), either, either, seldom)
        .as(
            (member, step, inherit, set, admin) ->
                new Membership(member, Math.min(4, member + step), inherit, set, admin))
        .list()
        .ofMinSize(3)
        .ofMaxSize(8);
  }

  @Provide
  Arbitrary<List<String>> rights() {
    Arbitrary<String> role = Arbitraries.of("walker", "g1", "g2", "g2", "g3", "g3", "g4", "g4");
    Arbitrary<String> privilege =
        Arbitraries.of(
            "SELECT ON t",
            "SELECT ON s",
            "INSERT ON t",
            "UPDATE (id) ON t",
            "DELETE ON v",
            "USAGE ON SEQUENCE s",
            "CREATE ON SCHEMA app",
            "SELECT, UPDATE ON LARGE OBJECT 70000",
            "EXECUTE ON FUNCTION pg_stat_reset");
    Arbitrary<String> other =
        Arbitraries.of(
            "ALTER ROLE %s NOINHERIT",
            "ALTER ROLE %s SUPERUSER", "ALTER ROLE %s CREATEROLE", "ALTER TYPE mood OWNER TO %s");
    return Arbitraries.frequencyOf(
            Tuple.of(
                8, Combinators.combine(privilege, role).as((p, r) -> "GRANT " + p + " TO " + r)),
            Tuple.of(4, Combinators.combine(other, role).as(String::formatted)),
            Tuple.of(1, privilege.map(p -> "GRANT " + p + " TO PUBLIC")))
        .list()
        .ofMinSize(1)
        .ofMaxSize(4);
  }

  @Property(tries = 100, seed = "5")
  void theAuditAgreesWithPostgres(
      @ForAll("memberships") List<Membership> memberships, @ForAll("rights") List<String> rights)
      throws SQLException {
    for (int major : Scene.VERSIONS) {
      try (Connection connection = scene(major).database().connect(Scene.ADMINISTRATOR);
          Statement sql = connection.createStatement()) {
        connection.setAutoCommit(false);
        for (Membership membership : memberships) {
          sql.execute(membership.sql(major));
        }
        sql.execute(String.join(";", rights));

        Set<Rule> possible = possible(sql);
        List<Finding> errors = errors(sql);
        Set<Rule> found = errors.stream().map(Finding::rule).collect(toSet());
        Statistics.label("served").collect(found.isEmpty());
        assertThat(found.isEmpty())
            .as("%s found, %s possible", found, possible)
            .isEqualTo(possible.isEmpty());
        if (Collections.disjoint(found, SWEEPING)) {
          assertThat(found).isEqualTo(possible);
        }

        // A superuser's other rights show only once it is none.
        for (int round = 0; round < 2 && !errors.isEmpty(); round++) {
          sql.execute(errors.stream().flatMap(f -> f.fix().stream()).collect(joining("\n")));
          errors = errors(sql);
        }
        assertThat(errors).isEmpty();
        assertThat(possible(sql)).isEmpty();
      }
    }
    Statistics.label("served")
        .coverage(
            coverage -> {
              coverage.check(true).percentage(share -> share > 15);
              coverage.check(false).percentage(share -> share > 15);
            });
  }

  private static Scene scene(int major) {
    return SCENES.computeIfAbsent(
        major,
        key ->
            Scene.of(
                key,
                """
                CREATE TABLE t (id int); CREATE VIEW v AS TABLE t; CREATE SEQUENCE s;
                CREATE TYPE mood AS ENUM (); SELECT lo_create(70000); CREATE SCHEMA app;
                CREATE ROLE walker LOGIN; CREATE ROLE bystander;
                CREATE ROLE g1; CREATE ROLE g2; CREATE ROLE g3; CREATE ROLE g4"""));
  }

  /** The oracle. It knows no rule of inheritance: it tries everything as every role. */
  private static Set<Rule> possible(Statement sql) throws SQLException {
    Set<Rule> possible = new HashSet<>();
    sql.execute("SAVEPOINT oracle; SET LOCAL SESSION AUTHORIZATION walker");
    Map<String, Rule> attempts = new HashMap<>(ATTEMPTS);
    ROLES.stream()
        .skip(1)
        .forEach(g -> attempts.put("GRANT " + g + " TO bystander", Rule.ROLE_ADMIN));
    for (String role : ROLES) {
      if (!succeeds(sql, "SET LOCAL ROLE " + role)) {
        continue;
      }
      for (Map.Entry<String, Rule> attempt : attempts.entrySet()) {
        if (succeeds(sql, "SET LOCAL ROLE " + role + "; " + attempt.getKey())) {
          possible.add(attempt.getValue());
        }
      }
    }
    sql.execute("ROLLBACK TO oracle");
    return possible;
  }

  private static boolean succeeds(Statement sql, String attempt) throws SQLException {
    try {
      sql.execute("SAVEPOINT attempt; " + attempt);
      return true;
    } catch (SQLException e) {
      // From 16, an admin option that is a member's but not inherited fails as an internal error.
      assertThat(e.getSQLState()).as(e.getMessage()).isIn("42501", "XX000");
      return false;
    } finally {
      sql.execute("ROLLBACK TO attempt");
    }
  }

  /** Audits inside the open transaction, and with no setting pinned, as Supabase's API would. */
  private static List<Finding> errors(Statement sql) {
    CatalogSource source =
        (query, params) -> {
          List<String> literals = new ArrayList<>();
          params.forEach(value -> literals.add(value == null ? "NULL" : SqlText.literal(value)));
          try {
            sql.execute("DEALLOCATE ALL; SET LOCAL jit = off; PREPARE audit AS " + query);
            try (ResultSet rows =
                sql.executeQuery("EXECUTE audit(" + String.join(",", literals) + ")")) {
              rows.next();
              return rows.getString(1);
            }
          } catch (SQLException e) {
            throw new IllegalStateException(e);
          }
        };
    return Audit.run(source, "walker").findings().stream()
        .filter(finding -> finding.rule().severity() == Severity.ERROR)
        .toList();
  }
}
