package dev.readproof.gate.exposure;

import dev.readproof.catalog.Scope.Member;
import dev.readproof.gate.proof.OwnRead;
import dev.readproof.gate.proof.TeamDatabase;
import dev.readproof.gate.testdb.SqlSession;
import dev.readproof.policy.NamedQuery;
import dev.readproof.sql.SqlText;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Lists all that a role can reach, by PostgreSQL's own word on its privileges. */
final class Routes {
  /**
   * A row of relations.sql.
   *
   * @param stale whether it is a materialized view that could not be refreshed
   * @param lineage itself, and each table of which it is a partition
   */
  record Relation(
      boolean isView,
      boolean hasTenants,
      boolean stale,
      List<Member> lineage,
      Set<Integer> atStake) {}

  private final TeamDatabase database;
  private final SqlSession session;
  private final Map<String, Relation> relations = new HashMap<>();
  private final Map<NamedQuery, List<Route>> queries = new LinkedHashMap<>();

  Routes(TeamDatabase database, List<NamedQuery> named) throws SQLException {
    this.database = database;
    session = database.session();
    session
        .rows(
            PlantedData.sql("relations.sql"),
            row -> Map.entry(row.getString("name"), relationIn(row)))
        .forEach(entry -> relations.put(entry.getKey(), entry.getValue()));
    for (NamedQuery query : named) {
      queries.put(query, callsOf(query));
    }
  }

  private static Relation relationIn(ResultSet row) throws SQLException {
    String[] names = (String[]) row.getArray("lineage").getArray();
    return new Relation(
        row.getBoolean("is_view"),
        row.getBoolean("has_tenants"),
        row.getBoolean("stale"),
        IntStream.range(0, names.length / 2)
            .mapToObj(pair -> new Member(names[2 * pair], names[2 * pair + 1]))
            .toList(),
        Set.of((Integer[]) row.getArray("at_stake").getArray()));
  }

  private List<Route> callsOf(NamedQuery query) throws SQLException {
    return session.rows(
        "SELECT pg_temp.query_arguments(?, ?, ?::text[], ?::text[])::text[] ORDER BY 1",
        row ->
            new Route(
                Route.Kind.QUERY,
                query.name(),
                query.sql(),
                Arrays.asList((String[]) row.getArray(1).getArray()),
                Set.of()),
        query.name(),
        query.sql(),
        SqlText.array(query.parameters().stream().map(NamedQuery.Parameter::name).toList()),
        SqlText.array(query.parameters().stream().map(NamedQuery.Parameter::type).toList()));
  }

  /** Each named query, with a route for each set of values. */
  Map<NamedQuery, List<Route>> queries() {
    return queries;
  }

  /** Null unless the route reads one of the team's tables or views. */
  @Nullable Relation relation(Route route) {
    return route.kind() == Route.Kind.QUERY ? null : relations.get(route.object());
  }

  List<Route> of(String role) throws SQLException {
    List<Route> routes = new ArrayList<>();
    for (OwnRead read : OwnRead.ofRelations(database, role)) {
      Relation relation = relations.get(read.object());
      if (read.granted() && relation != null) {
        Route.Kind kind = relation.isView() ? Route.Kind.VIEW : Route.Kind.TABLE;
        routes.add(new Route(kind, read.object(), read.sql(), List.of(), relation.atStake()));
      }
    }
    for (OwnRead call : OwnRead.ofFunctions(database, role)) {
      if (call.obstacle() == null) {
        routes.add(new Route(Route.Kind.FUNCTION, call.object(), call.sql()));
      }
    }
    routes.addAll(list(Route.Kind.FUNCTION, "keyed-calls.sql", role));
    queries.values().forEach(routes::addAll);
    routes.addAll(list(Route.Kind.STATISTICS, "statistics.sql", Marks.PATTERN));
    return routes;
  }

  private List<Route> list(Route.Kind kind, String query, String parameter) throws SQLException {
    return session.rows(
        PlantedData.sql(query),
        row -> new Route(kind, row.getString("name"), row.getString("sql")),
        parameter);
  }
}
