package dev.readproof.postgres;

import java.util.List;
import java.util.stream.Stream;

/**
 * A query's result, in PostgreSQL's own text form.
 *
 * @param more whether the query had more rows than were fetched
 * @param rowSecured the tables read on which row-level security applied
 * @param notes PostgreSQL's notices, and whatever else bears on how to read the result
 * @param parameterTypes the oids of the types that PostgreSQL gave {@code $1}, {@code $2} and so on
 */
public record Rows(
    List<Column> columns,
    List<Row> rows,
    boolean more,
    List<String> rowSecured,
    List<String> notes,
    List<Integer> parameterTypes) {

  /** The same rows, with these notes before their own. */
  public Rows withNotes(List<String> first) {
    return first.isEmpty()
        ? this
        : new Rows(
            columns,
            rows,
            more,
            rowSecured,
            Stream.concat(first.stream(), notes.stream()).toList(),
            parameterTypes);
  }

  /** A result column; {@code type} is the name in {@code pg_type}, such as {@code int4}. */
  public record Column(String name, int typeOid, String type) {}
}
