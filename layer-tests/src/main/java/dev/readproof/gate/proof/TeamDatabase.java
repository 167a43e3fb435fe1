package dev.readproof.gate.proof;

import dev.readproof.gate.testdb.DisposablePostgres;
import dev.readproof.gate.testdb.SqlSession;
import dev.readproof.sql.SqlText;
import dev.readproof.text.Resources;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** The disposable copy of a team's database, in the superuser's hands. */
public final class TeamDatabase implements AutoCloseable {
  /** The team's own defaults for these would otherwise apply to the gate's connections. */
  private static final String SETTINGS =
      "-c default_transaction_read_only=off -c standard_conforming_strings=on -c jit=off"
          + " -c check_function_bodies=off -c statement_timeout=10min";

  private final DisposablePostgres postgres;
  private final String name;
  private final String role;
  private final String token = UUID.randomUUID().toString();
  private final SqlSession session;

  public TeamDatabase(DisposablePostgres postgres, String name, String role) throws SQLException {
    this.postgres = postgres;
    this.name = name;
    this.role = role;
    session = new SqlSession(connect(DisposablePostgres.SUPERUSER));
  }

  /** Defines the gate's temporary helpers, and lets the role log in. */
  public void prepare() throws SQLException {
    for (String script :
        List.of("own-objects.sql", "samples.sql", "partition-key.sql", "plant.sql", "admit.sql")) {
      session.execute(sql(script));
    }
    admit(role);
  }

  /** Ends all other connections, so it comes before any server starts. */
  public void admit(String login) throws SQLException {
    session.execute(
        "CALL pg_temp.admit(%s, %s, %s)"
            .formatted(
                SqlText.literal(login), SqlText.literal(password()), SqlText.literal(token)));
  }

  /** Switches off triggers, foreign keys, rules, checks and row-level security. */
  public void setSafeguardsAside() throws SQLException {
    session.execute(sql("set-aside.sql"));
  }

  public void putSafeguardsBack() throws SQLException {
    session.execute(sql("put-back.sql"));
  }

  long countRows(OwnTable table) throws SQLException {
    return Long.parseLong(session.values(countOf(table)).get(0));
  }

  static String countOf(OwnTable table) {
    return "SELECT count(*) FROM " + table.name();
  }

  public SqlSession session() {
    return session;
  }

  String role() {
    return role;
  }

  /** The value of the setting {@code readproof.token}, which no other database has. */
  public String token() {
    return token;
  }

  public String password() {
    return postgres.password();
  }

  public String url(String login) {
    return postgres.url(login, name);
  }

  Connection connect(String login) throws SQLException {
    return postgres.connect(login, name, Map.of("options", SETTINGS));
  }

  static String sql(String resource) {
    return Resources.read(TeamDatabase.class, resource);
  }

  @Override
  public void close() throws SQLException {
    session.close();
  }
}
