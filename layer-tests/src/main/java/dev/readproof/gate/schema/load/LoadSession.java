package dev.readproof.gate.schema.load;

import dev.readproof.gate.model.Location;
import dev.readproof.gate.schema.load.script.ScriptStep;
import dev.readproof.gate.testdb.DisposablePostgres;
import dev.readproof.sql.SqlText;
import java.io.IOException;
import java.io.StringReader;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.postgresql.core.BaseConnection;
import org.postgresql.core.TransactionState;

/** A superuser's connection that sends text untouched, as psql does. */
final class LoadSession implements AutoCloseable {
  /** Statements that say whether their work is to be kept. */
  interface Work {
    boolean run() throws SQLException;
  }

  private final Connection connection;

  LoadSession(DisposablePostgres postgres, String database) throws SQLException {
    connection =
        postgres.connect(
            DisposablePostgres.SUPERUSER,
            database,
            Map.of(
                "preferQueryMode",
                "simple",
                "options",
                "-c default_transaction_read_only=off -c allow_in_place_tablespaces=on"));
  }

  /** Runs one statement, and returns the values of any rows but the nulls. */
  List<String> run(String sql) throws SQLException {
    List<String> values = new ArrayList<>();
    try (Statement statement = connection.createStatement()) {
      statement.setEscapeProcessing(false);
      if (statement.execute(sql)) {
        ResultSet rows = statement.getResultSet();
        while (rows.next()) {
          for (int column = 1; column <= rows.getMetaData().getColumnCount(); column++) {
            values.add(rows.getString(column));
          }
        }
      }
    }
    values.removeIf(Objects::isNull);
    return values;
  }

  void run(ScriptStep step) throws SQLException {
    if (step.kind() == ScriptStep.Kind.COPY) {
      copy(step);
      return;
    }
    List<String> values = run(step.text());
    if (step.kind() == ScriptStep.Kind.GENERATOR) {
      for (String sql : values) {
        run(sql);
      }
    }
  }

  private void copy(ScriptStep step) throws SQLException {
    try {
      connection
          .unwrap(BaseConnection.class)
          .getCopyAPI()
          .copyIn(step.text(), new StringReader(step.data()));
    } catch (IOException e) {
      throw new SQLException(e);
    }
  }

  /** Undoes the work if it fails or says so, and leaves a transaction that is open unharmed. */
  boolean keepIf(Work work) throws SQLException {
    boolean nested = inTransaction();
    boolean keep = false;
    run(nested ? "SAVEPOINT readproof" : "BEGIN");
    try {
      keep = work.run();
      return keep;
    } finally {
      if (nested) {
        run((keep ? "" : "ROLLBACK TO readproof; ") + "RELEASE readproof");
      } else {
        run(keep ? "COMMIT" : "ROLLBACK");
      }
    }
  }

  /** Runs what may well fail, and says whether it did not. */
  boolean attempt(String sql) {
    return attempt(ScriptStep.sql(sql, new Location("", 1)));
  }

  boolean attempt(ScriptStep step) {
    try {
      return keepIf(
          () -> {
            run(step);
            return true;
          });
    } catch (SQLException e) {
      return false;
    }
  }

  /** Within a transaction, steps out of any role that a script has set. */
  void runAsSuperuser(String sql) throws SQLException {
    String role = SqlText.literal(run("SHOW role").get(0));
    run(
        "SET LOCAL ROLE NONE; %s; SELECT pg_catalog.set_config('role', %s, true)"
            .formatted(sql, role));
  }

  List<String> roles() throws SQLException {
    return run("SELECT rolname FROM pg_catalog.pg_roles");
  }

  void become(String role) throws SQLException {
    run("SET SESSION AUTHORIZATION " + SqlText.identifier(role));
  }

  boolean inTransaction() throws SQLException {
    return connection.unwrap(BaseConnection.class).getTransactionState() != TransactionState.IDLE;
  }

  @Override
  public void close() throws SQLException {
    connection.close();
  }
}
