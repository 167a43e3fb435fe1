package dev.readproof.privileges.script;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.readproof.text.Printable;
import java.time.Duration;
import java.util.List;

/**
 * The login that someone wants.
 *
 * @param schemas read whole; with no tables either, the schema public is
 * @param deniedColumns each as {@code table.column} or {@code schema.table.column}
 * @param revokePublic whether the revokes that affect every login are to run
 */
public record RoleRequest(
    String name,
    List<String> schemas,
    List<String> tables,
    List<String> deniedColumns,
    boolean futureTables,
    boolean revokePublic,
    int connectionLimit,
    Duration timeout) {

  private static final int MAX_NAME_BYTES = 63;

  public RoleRequest {
    if (name.isBlank()
        || name.getBytes(UTF_8).length > MAX_NAME_BYTES
        || !Printable.text(name).equals(name)
        || name.contains("\n")) {
      throw new IllegalArgumentException("A role's name is one line of 1 to 63 printable bytes.");
    }
    if (name.startsWith("pg_") || name.equals("public") || name.equals("none")) {
      throw new IllegalArgumentException("PostgreSQL reserves the role name " + name + ".");
    }
    if (connectionLimit < 1) {
      throw new IllegalArgumentException("The connection limit must be at least 1.");
    }
    if (timeout.toMillis() < 1 || timeout.compareTo(Duration.ofHours(24)) > 0) {
      throw new IllegalArgumentException("The timeout must be from 1ms to 24h.");
    }
    if (schemas.isEmpty() && tables.isEmpty()) {
      schemas = List.of("public");
    }
    if (futureTables && schemas.isEmpty()) {
      throw new IllegalArgumentException("--future-tables needs a --schema to apply to.");
    }
    if (futureTables && !deniedColumns.isEmpty()) {
      throw new IllegalArgumentException(
          "--future-tables cannot go with --deny-column: a new view or partition would show the"
              + " column. Run `readproof role` again after each migration instead.");
    }
  }
}
