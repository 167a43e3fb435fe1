package dev.readproof.dataapi;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.readproof.catalog.Table;
import dev.readproof.catalog.TypedName;
import dev.readproof.json.ExactJson;
import dev.readproof.postgres.Row;
import dev.readproof.postgres.Rows;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One table or view: the requests for its rows, and the rows in their answers. */
public record ApiTable(String schema, ListedTable listed, Layout layout, ApiSession session) {
  /**
   * What the key's role may read of it.
   *
   * @param key columns in which no two rows agree; may be empty
   * @param addressable whether the role may read {@code ctid}, and no two rows share one
   */
  public record Layout(
      List<ApiColumn> columns,
      boolean hidesColumns,
      List<Table.Constraint> constraints,
      List<String> key,
      boolean addressable) {}

  String sqlName() {
    return listed.sqlName();
  }

  /** The column that someone means by {@code typed}. */
  public ApiColumn column(String typed) {
    List<String> names = layout.columns.stream().map(ApiColumn::name).toList();
    return layout.columns.get(names.indexOf(TypedName.single(typed).pick("column", names)));
  }

  public ApiRequest allRows() {
    // A gateway that tidies the path could make it that of a function, or of another service.
    if (listed.name().matches("(?s)\\.\\.?|.*[/\\\\].*")) {
      throw ApiErrors.unsupported("The name " + sqlName() + " cannot be part of a URL's path.")
          .withHint("Read it through a view with another name.");
    }
    return ApiRequest.forTable(schema, listed.name())
        .with("select", layout.columns.stream().map(ApiColumn::selection).collect(joining(",")));
  }

  /** The rows in which the column holds the value, or is NULL. */
  public ApiRequest rowsWhere(ApiColumn column, @Nullable String value) {
    return allRows().with(column.field(), column.condition(value));
  }

  /** By the key, or else by all values. They come before {@code ctid}, as an update moves a row. */
  ApiRequest ordered(ApiRequest request) {
    List<String> fields = new ArrayList<>();
    for (String name : layout.key) {
      layout.columns.stream()
          .filter(column -> column.name().equals(name))
          .forEach(column -> fields.add(column.field()));
    }
    if (fields.isEmpty()) {
      layout.columns.stream()
          .filter(ApiColumn::comparable)
          .forEach(column -> fields.add(column.field()));
      if (layout.addressable) {
        fields.add("ctid");
      }
    }
    return fields.isEmpty()
        ? request
        : request.with("order", fields.stream().map(it -> it + ".asc").collect(joining(",")));
  }

  /** Whether rows that differ never tie in the order of pages. */
  public boolean hasStableOrder() {
    return !layout.key.isEmpty()
        || layout.addressable
        || layout.columns.stream().allMatch(ApiColumn::comparable);
  }

  public Optional<String> hiddenColumnsNote() {
    return layout.hidesColumns
        ? Optional.of("Some columns are left out, as this key cannot read them.")
        : Optional.empty();
  }

  /** The first {@code maxRows} rows of an answer. */
  Rows read(String body, int maxRows) {
    if (!(ExactJson.orNull(body) instanceof List<?> objects)) {
      throw ApiErrors.unexpectedAnswer();
    }
    return rows(objects.stream().limit(maxRows).map(this::row).toList(), objects.size() > maxRows);
  }

  private Row row(@Nullable Object object) {
    List<byte @Nullable []> values = new ArrayList<>();
    for (ApiColumn column : layout.columns) {
      if (!(object instanceof Map<?, ?> members) || !members.containsKey(column.name())) {
        throw ApiErrors.unexpectedAnswer();
      }
      Object value = members.get(column.name());
      if (value != null && !(value instanceof String)) {
        throw ApiErrors.unexpectedAnswer();
      }
      values.add(value == null ? null : value.toString().getBytes(UTF_8));
    }
    return Row.of(values);
  }

  Rows rows(List<Row> rows, boolean more) {
    boolean rounded =
        session.roundsFloats()
            && layout.columns.stream().anyMatch(column -> column.type().matches("_?float[48]"));
    return new Rows(
        layout.columns.stream()
            .map(column -> new Rows.Column(column.name(), column.typeOid(), column.type()))
            .toList(),
        rows,
        more,
        listed.rowSecurityApplies() ? List.of(sqlName()) : List.of(),
        rounded
            ? List.of(
                "The API rounds floats here. For every digit, the project needs ALTER ROLE "
                    + session.role()
                    + " SET extra_float_digits = 1; NOTIFY pgrst, 'reload config';")
            : List.of(),
        List.of());
  }

  Table description() {
    return Table.ofColumns(
        sqlName(),
        listed.kind(),
        layout.columns.stream().map(ApiColumn::description).toList(),
        layout.constraints);
  }
}
