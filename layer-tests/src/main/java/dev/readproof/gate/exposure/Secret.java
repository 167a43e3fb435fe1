package dev.readproof.gate.exposure;

import dev.readproof.catalog.Scope.ColumnName;
import dev.readproof.privileges.visibility.ResolvedPolicy;
import java.sql.ResultSet;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/**
 * One thing that a policy hides: a withheld column, or the rows of other tenants in one table.
 *
 * @param id the number in its mark
 * @param relation as SQL spells it
 * @param column the withheld column, or null for rows
 * @param quotedColumn the same as SQL spells it
 * @param turns how many changes it takes to try every value that was found for it
 * @param seen in how many rows the owner sees it
 * @param obstacle why it could not be planted, if so
 * @param inDoubt whether that obstacle leaves the claim unknown, whatever the login may read
 */
record Secret(
    int id,
    String relation,
    @Nullable ColumnName column,
    @Nullable String quotedColumn,
    int turns,
    long seen,
    boolean marked,
    @Nullable String obstacle,
    boolean inDoubt) {

  /** From a row of secrets.sql. */
  static Secret of(ResultSet row) throws SQLException {
    String withheld = row.getString("withheld");
    return new Secret(
        row.getInt("id"),
        row.getString("relation"),
        withheld == null
            ? null
            : new ColumnName(row.getString("nspname"), row.getString("relname"), withheld),
        row.getString("quoted"),
        row.getInt("turns"),
        row.getLong("seen"),
        row.getBoolean("marked"),
        row.getString("obstacle"),
        row.getBoolean("in_doubt"));
  }

  boolean isColumn() {
    return column != null;
  }

  boolean isPlanted() {
    return obstacle == null;
  }

  boolean isHiddenFrom(ResolvedPolicy login) {
    return column == null || login.scope().withheld().contains(column);
  }

  String name() {
    return isColumn()
        ? "the withheld column " + relation + "." + quotedColumn
        : "another tenant's rows of " + relation;
  }
}
