package dev.readproof.gate.exposure;

import dev.readproof.catalog.Scope.ColumnName;
import dev.readproof.gate.model.Omission;
import dev.readproof.gate.proof.TeamDatabase;
import dev.readproof.gate.testdb.SqlSession;
import dev.readproof.policy.NamedQuery;
import dev.readproof.policy.Policy;
import dev.readproof.privileges.visibility.ResolvedPolicy;
import dev.readproof.privileges.visibility.Tenant;
import dev.readproof.sql.SqlText;
import dev.readproof.text.Resources;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The planted rows and values, in the owner's hands. The work is done in SQL. */
final class PlantedData {
  private final TeamDatabase database;
  private final SqlSession session;

  PlantedData(TeamDatabase database) {
    this.database = database;
    session = database.session();
  }

  /** Plants rows in every table, and marks what any of the logins must not see. */
  List<Secret> plant(Policy policy, List<ResolvedPolicy> logins) throws SQLException {
    // The team's own code runs here, in triggers, defaults and views, and may never end.
    session.execute("SET statement_timeout = '5min'; SET client_min_messages = error");
    database.setSafeguardsAside();
    run("wake-triggers.sql", "tables.sql");
    describe(policy, logins);
    run("shapes.sql", "values.sql", "arguments.sql", "rows.sql", "withheld.sql", "changes.sql");
    run("tenants.sql");
    for (String table : session.values(sql("plant-order.sql"))) {
      session.execute("CALL pg_temp.plant_rows(" + SqlText.literal(table) + ")");
    }
    run("settle.sql");
    restore(secrets().stream().filter(secret -> secret.isColumn() && secret.isPlanted()).toList());
    run("keep-rows.sql", "analyze.sql");
    return secrets();
  }

  private List<Secret> secrets() throws SQLException {
    return session.rows(sql("secrets.sql"), Secret::of);
  }

  private void describe(Policy policy, List<ResolvedPolicy> logins) throws SQLException {
    Tenant tenant = policy.tenant();
    if (tenant != null) {
      session.values(
          "INSERT INTO pg_temp.tenant_rule VALUES (?, ?::name[]) RETURNING 1",
          tenant.setting(),
          SqlText.array(logins.get(0).tenantColumns()));
    }
    for (NamedQuery query : policy.queries()) {
      session.values(
          "INSERT INTO pg_temp.source VALUES ('query ' || ?, ?) RETURNING 1",
          query.name(),
          query.sql());
    }
    List<ColumnName> withheld =
        logins.stream()
            .flatMap(login -> login.scope().withheld().stream())
            .distinct()
            .sorted(Comparator.comparing(ColumnName::toString))
            .toList();
    for (ColumnName column : withheld) {
      session.values(
          "INSERT INTO pg_temp.secret (relation, withheld) VALUES (?::regclass, ?) RETURNING 1",
          SqlText.identifier(column.schema()) + "." + SqlText.identifier(column.relation()),
          column.name());
    }
  }

  /** The tenant that the logins act for, or null if the policy has no tenant rule. */
  @Nullable String ownTenant() throws SQLException {
    return session.values("SELECT own FROM pg_temp.tenant_rule").stream().findAny().orElse(null);
  }

  /** Changes these secrets and nothing else. Each turn, counted from 1, gives other values. */
  void change(List<Secret> secrets, int turn) throws SQLException {
    String ids = SqlText.array(secrets.stream().map(Secret::id).toList());
    session.execute("CALL pg_temp.change(%s, %s)".formatted(SqlText.literal(ids), turn));
    session.execute("CALL pg_temp.refresh()");
  }

  void restore(List<Secret> secrets) throws SQLException {
    change(secrets, 0);
  }

  /** The triggers and materialized views that did not run on what was planted. */
  List<Omission> mishaps() throws SQLException {
    return session.rows(
        sql("mishaps.sql"), row -> new Omission(row.getString("subject"), row.getString("reason")));
  }

  /** Leaves the rows, and takes away what would make an audit judge another schema. */
  void finish() throws SQLException {
    session.execute("DROP SCHEMA readproof_spare CASCADE");
    database.putSafeguardsBack();
  }

  private void run(String... scripts) throws SQLException {
    for (String script : scripts) {
      session.execute(sql(script));
    }
  }

  static String sql(String resource) {
    return Resources.read(PlantedData.class, resource);
  }
}
