package dev.readproof.gate.proof;

import dev.readproof.gate.testdb.SqlSession;
import dev.readproof.sql.SqlText;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.postgresql.util.PSQLException;

/** Gives each empty table a row, since an unchanged count of none would prove nothing. */
final class Planter {
  private final TeamDatabase database;
  private final SqlSession session;
  private final ProofLog log;
  private final List<OwnTable> tables;

  Planter(TeamDatabase database, ProofLog log) throws SQLException {
    this.database = database;
    this.log = log;
    session = database.session();
    tables =
        session.rows(
            TeamDatabase.sql("tables.sql"),
            row ->
                new OwnTable(
                    row.getString("name"),
                    row.getBoolean("partitioned"),
                    row.getString("columns")));
  }

  int tableCount() {
    return tables.size();
  }

  /** Returns the tables that now hold rows, in the order to sample them. The rest are untested. */
  List<OwnTable> plant() throws SQLException {
    // The team's own code runs here, in defaults, indexes and views, and may never end.
    session.execute("SET statement_timeout = '30s'");
    database.setSafeguardsAside();
    for (OwnTable table : tables) {
      if (!table.partitioned()) {
        plant(table);
      }
    }
    database.putSafeguardsBack();
    fillMaterializedViews();
    List<OwnTable> filled = new ArrayList<>();
    for (OwnTable table : tables) {
      if (holdsRows(table)) {
        filled.add(table);
      }
    }
    session.execute("RESET statement_timeout");
    return filled;
  }

  private void plant(OwnTable table) throws SQLException {
    try {
      session.execute("CALL pg_temp.plant(" + SqlText.literal(table.name()) + ")");
    } catch (PSQLException e) {
      log.untested(attacksOn(table), "No row could be planted: " + ErrorText.of(e));
    }
  }

  private void fillMaterializedViews() throws SQLException {
    for (String view : session.values(TeamDatabase.sql("empty-views.sql"))) {
      try {
        session.execute("REFRESH MATERIALIZED VIEW " + view);
      } catch (PSQLException e) {
        log.untested("read " + view, "It could not be filled: " + ErrorText.of(e));
      }
    }
  }

  private boolean holdsRows(OwnTable table) throws SQLException {
    try {
      if (database.countRows(table) > 0) {
        return true;
      }
      log.untested(attacksOn(table), "It has no partition that holds a row.");
    } catch (PSQLException e) {
      log.untested(attacksOn(table), "Its rows could not be counted: " + ErrorText.of(e));
    }
    return false;
  }

  private static String attacksOn(OwnTable table) {
    return "attacks on " + table.name();
  }
}
