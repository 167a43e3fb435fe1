package dev.readproof.postgres;

import dev.readproof.error.Refusal;
import dev.readproof.text.Resources;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.function.Function;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.postgresql.core.BaseConnection;

/** One PostgreSQL database. It connects when first used, and every failure is a {@link Refusal}. */
public final class Database implements AutoCloseable {
  /** Something has deallocated one of our prepared statements. */
  private static final String STATEMENT_GONE = "26000";

  private static final Step BEGIN = Step.kept(Session.BEGIN);
  private static final Step ROLLBACK = Step.kept("ROLLBACK");

  /** A search_path in which nothing of a user's can be found, and plans that suit a catalog. */
  private static final Step CATALOG_SETTINGS =
      Step.kept(Resources.read(Database.class, "pin-catalog-settings.sql"));

  private final Connections connections;
  private final PinnedSettings settings;
  private final TypeNames typeNames = new TypeNames();
  private final Map<BaseConnection, Session> sessions =
      Collections.synchronizedMap(new WeakHashMap<>());
  private volatile @Nullable String login;

  private Database(Connections connections, DatabaseOptions options, Map<String, String> chosen) {
    this.connections = connections;
    settings = new PinnedSettings(options.limits(), chosen);
  }

  public static Database open(Endpoint endpoint, Limits limits) {
    return open(endpoint, DatabaseOptions.of(limits));
  }

  public static Database open(Endpoint endpoint, DatabaseOptions options) {
    Map<String, String> settings = new HashMap<>(options.settings());
    String searchPath = endpoint.properties().get(Endpoint.SEARCH_PATH);
    if (searchPath != null) {
      settings.putIfAbsent("search_path", searchPath);
    }
    Database database =
        new Database(new Pool(endpoint, options.limits(), options.poolSize()), options, settings);
    database.login = endpoint.properties().get("user");
    return database;
  }

  /** Uses the caller's own pgjdbc connections, and leaves the source open when closed. */
  public static Database open(DataSource source, DatabaseOptions options) {
    return new Database(new BorrowedConnections(source), options, options.settings());
  }

  /** The session's login; before the first connection, the configured one if there is any. */
  public @Nullable String login() {
    return login;
  }

  public PinnedSettings settings() {
    return settings;
  }

  /** Runs our own SELECT of one value, read-only whichever layers are on. */
  public String readCatalog(String sql, List<@Nullable String> params, Cancellation cancellation) {
    Step query = Step.kept(sql, params);
    List<Step> steps = List.of(BEGIN, settings.forTransaction(), CATALOG_SETTINGS, query, ROLLBACK);
    try {
      Results.Result result =
          onSession(
              cancellation,
              session -> {
                Results results = session.send(steps, 0, cancellation);
                session.rollBack();
                return results.of(query);
              });
      return result.rows().isEmpty() ? "null" : String.valueOf(result.rows().get(0).text(0));
    } catch (SQLException e) {
      throw Failures.of(e);
    }
  }

  /**
   * Runs a query that is not trusted.
   *
   * @throws Precondition.Changed instead of running it, if the precondition does not hold
   */
  public Rows run(Execution execution, Query query, QueryTerms terms, Cancellation cancellation) {
    Execution.Outcome outcome;
    try {
      outcome =
          onSession(
              cancellation,
              session -> {
                if (terms.retiresConnection()) {
                  session.retire();
                }
                return execution.run(session, query, terms, cancellation);
              });
    } catch (SQLException e) {
      if (Failures.isTooLarge(e) && query.maxRows() > 1) {
        // Rows this wide would not all fit in a reply, but the first can be shortened.
        return run(execution, new Query(query.sql(), query.params(), 1), terms, cancellation);
      }
      throw Failures.of(e).withHint(Failures.paramsHint(e, query));
    }
    List<Rows.Row> rows = outcome.result().rows();
    boolean more = rows.size() > query.maxRows();
    return new Rows(
        typeNames.columns(
            outcome.result(), (sql, oids) -> readCatalog(sql, List.of(oids), cancellation)),
        more ? rows.subList(0, query.maxRows()) : rows,
        more,
        outcome.rowSecured());
  }

  /** Connections are not tested before use, as that costs a round trip; a dead one is replaced. */
  private <T> T onSession(Cancellation cancellation, Function<Session, T> work)
      throws SQLException {
    for (boolean firstTry = true; ; firstTry = false) {
      try (Connection connection = connections.borrow(cancellation)) {
        BaseConnection physical = connection.unwrap(BaseConnection.class);
        Session session = sessions.get(physical);
        try {
          if (session == null) {
            session = new Session(physical, connections instanceof Pool);
            sessions.put(physical, session);
            login = session.login();
          }
          return work.apply(session);
        } catch (DriverFailure failure) {
          SQLException e = failure.error;
          cancellation.refuseIfCancelled();
          if (Failures.isOverdue(e) || Failures.isTooLarge(e)) {
            // We hung up, but the backend may not have noticed.
            physical.getQueryExecutor().sendQueryCancel();
            throw e;
          }
          if (session != null && STATEMENT_GONE.equals(e.getSQLState())) {
            session.retire();
          }
          if (!firstTry || !physical.isClosed()) {
            throw e;
          }
          connections.distrustIdle();
        } finally {
          if (session == null || !session.isReusable()) {
            connections.discard(connection);
          }
        }
      }
    }
  }

  @Override
  public void close() {
    connections.close();
  }
}
