package dev.readproof.postgres;

import static java.util.Map.entry;

import dev.readproof.json.Json;
import dev.readproof.sql.SqlText;
import dev.readproof.text.Resources;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;

/** Names the types of a query's columns and parameters, which the protocol gives only as OIDs. */
final class TypeNames {
  /** These OIDs are the same on every server, which spares most results a look-up. */
  private static final Map<Integer, String> COMMON =
      Map.ofEntries(
          entry(16, "bool"),
          entry(17, "bytea"),
          entry(19, "name"),
          entry(20, "int8"),
          entry(21, "int2"),
          entry(23, "int4"),
          entry(25, "text"),
          entry(26, "oid"),
          entry(114, "json"),
          entry(700, "float4"),
          entry(701, "float8"),
          entry(1007, "_int4"),
          entry(1009, "_text"),
          entry(1042, "bpchar"),
          entry(1043, "varchar"),
          entry(1082, "date"),
          entry(1083, "time"),
          entry(1114, "timestamp"),
          entry(1184, "timestamptz"),
          entry(1186, "interval"),
          entry(1700, "numeric"),
          entry(2950, "uuid"),
          entry(3802, "jsonb"));

  /** A type can be renamed. */
  private static final long KEPT_NANOS = Duration.ofMinutes(1).toNanos();

  /** A type. A domain over an array counts as an array. */
  public record Type(int oid, String name, boolean array) {}

  private record Seen(Type type, long at) {}

  private final Map<Integer, Seen> seen = new ConcurrentHashMap<>();

  /** The types with these OIDs; {@code catalog} runs SQL with one parameter. */
  List<Type> of(List<Integer> oids, BiFunction<String, String, String> catalog) {
    List<Type> types = new ArrayList<>(oids.size());
    for (int oid : oids) {
      String name = COMMON.get(oid);
      if (name != null) {
        types.add(new Type(oid, name, name.startsWith("_")));
        continue;
      }
      Seen known = seen.get(oid);
      if (known == null || System.nanoTime() - known.at() > KEPT_NANOS) {
        lookUp(oids, catalog);
        known = seen.get(oid);
      }
      types.add(known == null ? new Type(oid, "unknown", false) : known.type());
    }
    return types;
  }

  private void lookUp(List<Integer> types, BiFunction<String, String, String> catalog) {
    String oids = SqlText.array(types.stream().map(Integer::toUnsignedString).toList());
    String sql = Resources.read(TypeNames.class, "type-names.sql");
    for (Type type : Json.readList(Type.class, catalog.apply(sql, oids))) {
      seen.put(type.oid(), new Seen(type, System.nanoTime()));
    }
  }
}
