package dev.readproof.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A query's result, in PostgreSQL's own text form.
 *
 * @param more whether the query had more rows than were fetched
 * @param rowSecured the tables read on which row-level security applied to the login
 */
public record Rows(List<Column> columns, List<Row> rows, boolean more, List<String> rowSecured) {
  /** A result column; {@code type} is the name in {@code pg_type}, such as {@code int4}. */
  public record Column(String name, int typeOid, String type) {}

  /** One row, still in the bytes that the driver read. */
  public interface Row {
    /** The value as UTF-8, or null for NULL. Columns count from 0. */
    byte @Nullable [] bytes(int column);

    default @Nullable String text(int column) {
      byte[] bytes = bytes(column);
      return bytes == null ? null : new String(bytes, UTF_8);
    }
  }
}
