package dev.readproof.gate.proof;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A read of one table or view, or a call of one function. A row of reads.sql or calls.sql.
 *
 * @param granted whether the catalog says that the role may do this
 * @param obstacle why it cannot be sent, if so
 */
public record OwnRead(String object, String sql, boolean granted, @Nullable String obstacle) {
  public static List<OwnRead> ofRelations(TeamDatabase database, String role) throws SQLException {
    return database.session().rows(TeamDatabase.sql("reads.sql"), OwnRead::of, role);
  }

  public static List<OwnRead> ofFunctions(TeamDatabase database, String role) throws SQLException {
    return database.session().rows(TeamDatabase.sql("calls.sql"), OwnRead::of, role);
  }

  private static OwnRead of(ResultSet row) throws SQLException {
    return new OwnRead(
        row.getString("name"),
        row.getString("sql"),
        row.getBoolean("granted"),
        row.getString("obstacle"));
  }
}
