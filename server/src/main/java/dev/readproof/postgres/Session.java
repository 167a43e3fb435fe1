package dev.readproof.postgres;

import dev.readproof.text.Resources;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.postgresql.core.BaseConnection;

/** One physical connection, and what we know of it. One call uses it at a time. */
public final class Session {
  /** Names the level, since a standby refuses SERIALIZABLE, which may be the login's default. */
  public static final String BEGIN = "BEGIN ISOLATION LEVEL READ COMMITTED READ ONLY";

  /** Something has deallocated one of our prepared statements. */
  private static final String STATEMENT_GONE = "26000";

  private static final Step FACTS = Step.fresh(Resources.read(Session.class, "session.sql"));
  private static final Map<String, Integer> MILLIS_BY_UNIT =
      Map.of("s", 1_000, "min", 60_000, "h", 3_600_000, "d", 86_400_000);

  /**
   * What a query on this connection ran under when it was opened.
   *
   * @param takesEscapes whether psql would read a backslash in a plain string as an escape
   */
  record Facts(
      String login, String timeZone, String dateStyle, long timeoutMillis, boolean takesEscapes) {}

  private final Wire wire;
  private final Pipeline pipeline;
  private final Step loginsDefaults;
  private final PinnedSettings settings;
  private final Facts facts;
  private final boolean oursAlone;
  private boolean holdsSettings;
  private boolean retired;

  Session(
      BaseConnection connection,
      boolean fromOurPool,
      Limits limits,
      PinnedSettings settings,
      @Nullable String clientEncoding)
      throws SQLException {
    this.settings = settings;
    wire = new Wire(connection.getQueryExecutor(), limits.timeout());
    pipeline = new Pipeline(wire, limits.maxAnswerBytes());
    HiddenDefaults hidden = new HiddenDefaults(wire, pipeline);
    if (fromOurPool) {
      hidden.chooseEncoding(clientEncoding);
    }
    loginsDefaults = hidden.timeSettings();
    List<Step> steps =
        List.of(
            Step.fresh(BEGIN),
            loginsDefaults,
            settings.forTransaction(),
            FACTS,
            Step.fresh("ROLLBACK"));
    Results.Result found = send(steps).of(FACTS);
    facts =
        new Facts(
            found.text(1),
            found.text(2),
            found.text(3),
            millis(found.text(4)),
            !wire.driver.getStandardConformingStrings());
    // A pooler announces a process id of its own making.
    wire.behindPooler = !found.text(0).equals(Integer.toString(wire.driver.getBackendPID()));
    wire.direct = !wire.behindPooler;
    oursAlone = fromOurPool && !wire.behindPooler;
    // The login's defaults, where a transaction must restore them, would override the operator's.
    holdsSettings = oursAlone && loginsDefaults == Step.NONE;
    if (holdsSettings) {
      send(List.of(Step.fresh(BEGIN), settings.forSession(), Step.fresh("COMMIT"))).orThrow();
    }
    pipeline.keepStatements(oursAlone);
  }

  /** The steps that run a query of our own where nothing of a user's can be found by name. */
  static List<Step> amongBuiltIns(Step query) {
    Step onlyBuiltIns = Step.fresh("SET LOCAL search_path = pg_catalog, pg_temp");
    return List.of(Step.fresh(BEGIN), onlyBuiltIns, query, Step.fresh("ROLLBACK"));
  }

  /** From a time as SHOW gives it, such as 90s. */
  private static long millis(String shown) {
    String unit = shown.replaceFirst("\\d+", "");
    long count = Long.parseLong(shown.substring(0, shown.length() - unit.length()));
    return count * MILLIS_BY_UNIT.getOrDefault(unit, 1);
  }

  /** Sends the steps in one round trip. After an error PostgreSQL skips the rest. */
  public Results send(List<Step> steps, Cancellation cancellation) {
    return retireIfTamperedWith(cancellation.during(pipeline, steps));
  }

  /** The same, for steps that must run although the call was cancelled. */
  public Results send(List<Step> steps) {
    return retireIfTamperedWith(pipeline.send(steps));
  }

  private Results retireIfTamperedWith(Results results) {
    SQLException error = results.error();
    if (error != null && STATEMENT_GONE.equals(error.getSQLState())) {
      retire();
    }
    return results;
  }

  /** Gives a transaction the time zone and date style of the login, where the driver hid them. */
  public Step loginsDefaults() {
    return loginsDefaults;
  }

  /**
   * Gives a transaction the limits and the operator's settings. A connection of our own holds them
   * already, and a rollback undoes whatever a caller does to them.
   */
  public Step settings() {
    return holdsSettings ? Step.NONE : settings.forTransaction();
  }

  /**
   * Stops relying on what the connection holds, since SQL is to run that no rollback will undo.
   * Returns the step that gives that SQL its settings.
   */
  Step leaveUnguarded() {
    holdsSettings = false;
    pipeline.keepStatements(false);
    return settings.forSession();
  }

  /** Ends the transaction that an error has left open, if there is one. */
  public void rollBack() {
    if (!pipeline.isIdle() && !pipeline.isClosed()) {
      send(List.of(Step.fresh("ROLLBACK")));
    }
  }

  /** False where others use the same backend between our transactions. */
  public boolean isOursAlone() {
    return oursAlone;
  }

  /** Marks the connection as one that no later call may get. */
  public void retire() {
    retired = true;
  }

  public boolean isClosed() {
    return pipeline.isClosed();
  }

  boolean isReusable() {
    return !retired && !wire.doubtful && !pipeline.isClosed() && pipeline.isIdle();
  }

  Wire wire() {
    return wire;
  }

  Pipeline pipeline() {
    return pipeline;
  }

  Facts facts() {
    return facts;
  }
}
