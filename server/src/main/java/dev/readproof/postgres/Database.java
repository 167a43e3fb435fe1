package dev.readproof.postgres;

import dev.readproof.error.Refusal;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.postgresql.core.BaseConnection;

/** One PostgreSQL database. It connects when first used, and every failure is a {@link Refusal}. */
public final class Database implements AutoCloseable {
  private interface Work<T> {
    T on(Session session) throws SQLException;
  }

  /** Something has deallocated one of our prepared statements. */
  private static final String STATEMENT_GONE = "26000";

  private final Connections connections;
  private final boolean ownsConnections;
  private final ReadOnlyTransaction transaction;
  private final Execution execution;
  private final TypeNames typeNames = new TypeNames();
  private final Map<BaseConnection, Session> sessions =
      Collections.synchronizedMap(new WeakHashMap<>());
  private volatile @Nullable String login;

  private Database(Connections connections, DatabaseOptions options, Map<String, String> chosen) {
    this.connections = connections;
    PinnedSettings settings = new PinnedSettings(options.limits(), chosen);
    transaction = new ReadOnlyTransaction(settings);
    execution = options.transactionLayer() ? transaction : new UnguardedAutocommit(settings);
    // Prepared statements are safe only where nobody else can replace them unnoticed.
    ownsConnections = connections instanceof Pool && options.transactionLayer();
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

  /** Runs our own SELECT of one value, read-only whichever layers are on. */
  public String readCatalog(String sql, List<@Nullable String> params, Cancellation cancellation) {
    Step query = Step.kept(sql, params);
    try {
      Results.Result result =
          onSession(cancellation, session -> transaction.readCatalog(session, query, cancellation));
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
  public Rows run(Query query, @Nullable Precondition precondition, Cancellation cancellation) {
    Execution.Outcome outcome;
    try {
      outcome =
          onSession(
              cancellation, session -> execution.run(session, query, precondition, cancellation));
    } catch (SQLException e) {
      if (Failures.isTooLarge(e) && query.maxRows() > 1) {
        // Rows this wide would not all fit in a reply, but the first can be shortened.
        return run(new Query(query.sql(), query.params(), 1), precondition, cancellation);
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
  private <T> T onSession(Cancellation cancellation, Work<T> work) throws SQLException {
    for (boolean firstTry = true; ; firstTry = false) {
      try (Connection connection = connections.borrow(cancellation)) {
        BaseConnection physical = connection.unwrap(BaseConnection.class);
        Session session = sessions.get(physical);
        try {
          if (session == null) {
            session = new Session(physical, ownsConnections);
            sessions.put(physical, session);
            login = session.login();
          }
          return work.on(session);
        } catch (SQLException e) {
          cancellation.refuseIfCancelled();
          if (Failures.isOverdue(e) || Failures.isTooLarge(e)) {
            // We hung up, but the backend may not have noticed.
            physical.getQueryExecutor().sendQueryCancel();
            throw e;
          }
          if (session != null && STATEMENT_GONE.equals(e.getSQLState())) {
            session.distrust();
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
