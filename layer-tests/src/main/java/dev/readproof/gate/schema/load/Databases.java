package dev.readproof.gate.schema.load;

import dev.readproof.gate.schema.load.script.ScriptStep;
import dev.readproof.gate.testdb.DisposablePostgres;
import dev.readproof.sql.SqlText;
import dev.readproof.text.Resources;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The databases that scripts name, and the session on the present one. Files often assume a
 * database that they never create, so the first one takes the first name that they use.
 */
final class Databases implements AutoCloseable {
  private static final String FIRST = "postgres";
  private static final Pattern NAMES_THE_FIRST = ScriptStep.pattern(".*\\bDATABASE \"?postgres\\b");

  /** The second form is how pg_dump spells a name that is not a plain word. */
  private static final Pattern CONNECT =
      Pattern.compile(
          "(?:-reuse-previous=\\w+\\s+)?(?:\"dbname='(.*)'\"|'([^'=]*)'|%s)(?:\\s+%1$s.*)?;?"
              .formatted(ScriptStep.NAME));

  private final DisposablePostgres postgres;
  private String current = FIRST;
  private boolean firstIsNamed;
  private LoadSession session;

  Databases(DisposablePostgres postgres) throws SQLException {
    this.postgres = postgres;
    session = new LoadSession(postgres, current);
  }

  LoadSession session() {
    return session;
  }

  /** A session of its own, free of any role or transaction that a script is in. */
  LoadSession administrator() throws SQLException {
    return new LoadSession(postgres, current);
  }

  void noteNamesIn(ScriptStep step) {
    firstIsNamed = firstIsNamed || step.startsWith(NAMES_THE_FIRST);
  }

  /** Does {@code \connect}, always on the disposable server, whatever host it names. */
  void connect(ScriptStep step) throws SQLException {
    Matcher target = CONNECT.matcher(step.text().isEmpty() ? "-" : step.text());
    if (!target.matches() || (target.group(1) == null && step.text().matches("[^-].*(=|://).*"))) {
      throw new LoadFailure(step.location(), "\\connect must name a database, and at most a user.");
    }
    String name =
        target.group(1) != null
            ? target.group(1).replace("\"\"", "\"").replaceAll("\\\\(.)", "$1")
            : target.group(2) != null ? target.group(2) : exactly(target.group(3));
    if (!name.equals("-")) {
      create(name);
    }
    open(name.equals("-") ? current : name);
    if (target.group(4) != null && !target.group(4).equals("-")) {
      session.become(exactly(target.group(4)));
    }
  }

  void create(String name) throws SQLException {
    try (LoadSession administrator = administrator()) {
      String exists = "SELECT 1 FROM pg_database WHERE datname = " + SqlText.literal(name);
      if (!administrator.run(exists).isEmpty()) {
        firstIsNamed |= name.equals(FIRST);
      } else if (!nameTheFirst(name)) {
        administrator.run("CREATE DATABASE " + SqlText.identifier(name));
      }
    }
  }

  /** Gives the first database this name, unless the scripts have given it one already. */
  boolean nameTheFirst(String name) throws SQLException {
    if (firstIsNamed) {
      return false;
    }
    try (LoadSession administrator = administrator()) {
      // ALTER DATABASE refuses while the script's session, whose state must last, is connected.
      administrator.run(
          "UPDATE pg_database SET datname = %s WHERE datname = '%s'"
              .formatted(SqlText.literal(name), FIRST));
    }
    current = current.equals(FIRST) ? name : current;
    firstIsNamed = true;
    return true;
  }

  void reconnect() throws SQLException {
    open(current);
  }

  /** Ends the session until {@link #reconnect}, and gives the name of its database. */
  String leave() throws SQLException {
    session.close();
    return current;
  }

  /** The object numbers of the tables and views in all databases. */
  List<String> tables() throws SQLException {
    return tablesByDatabase().values().stream().flatMap(List::stream).toList();
  }

  private Map<String, List<String>> tablesByDatabase() throws SQLException {
    Map<String, List<String>> tables = new TreeMap<>();
    for (String name :
        session.run("SELECT datname FROM pg_database WHERE datallowconn AND NOT datistemplate")) {
      try (LoadSession other = new LoadSession(postgres, name)) {
        tables.put(name, other.run(Resources.read(Databases.class, "tables.sql")));
      }
    }
    tables.values().removeIf(List::isEmpty);
    return tables;
  }

  /** Opens a new session on the one database that holds tables, and returns its name. */
  String openTheLoadedOne() throws SQLException {
    reconnect();
    List<String> loaded = List.copyOf(tablesByDatabase().keySet());
    if (loaded.size() != 1) {
      throw new LoadFailure(
          loaded.isEmpty()
              ? "The schema holds no table or view, so there is nothing to check."
              : "The schema fills several databases " + loaded + ". Check one at a time.");
    }
    open(loaded.get(0));
    return current;
  }

  private void open(String name) throws SQLException {
    session.close();
    current = name;
    session = new LoadSession(postgres, name);
  }

  /** psql takes the arguments of {@code \connect} in the case that they are written in. */
  private static String exactly(String name) {
    return name.startsWith("\"") ? ScriptStep.unquoted(name) : name;
  }

  @Override
  public void close() throws SQLException {
    session.close();
  }
}
