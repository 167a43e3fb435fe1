package dev.readproof.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.readproof.gate.testdb.DisposablePostgres;
import dev.readproof.support.HttpServer;
import dev.readproof.support.Launcher;
import dev.readproof.support.Processes;
import dev.readproof.support.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Every tool over both transports, and every command, at two sizes a factor of ten apart. */
final class WideRun {
  private static final int REPEATS = 9;
  private static final String ALL_TOOLS = "--tools=query,schema,health,rows";
  private static final String EVENTS =
      """
      CREATE UNLOGGED TABLE events AS
      SELECT n AS id, now() + n * interval '1 s' AS at, CASE n %% 9 WHEN 0 THEN 'failed' ELSE 'done' END AS state,
        n %% 9973 / 7.0 AS amount, CASE n %% 4 WHEN 0 THEN jsonb_build_object('try', n %% 3) END AS details
      FROM generate_series(1, %d) n;
      ALTER TABLE events ADD PRIMARY KEY (id); ANALYZE events; GRANT SELECT ON events TO %s""";

  /** A call, and a piece of its right answer. */
  private record Work(String label, String tool, Map<String, ?> arguments, String expected) {
    Work(String tool, Map<String, ?> arguments, String expected) {
      this("", tool, arguments, expected);
    }
  }

  private final Figures tools = new Figures();
  private final Figures commands = new Figures();

  void run() throws IOException, InterruptedException {
    DisposablePostgres postgres =
        DisposablePostgres.start(
            TestDatabase.MAJOR, Map.of("shared_preload_libraries", "pg_stat_statements"));
    for (int tables : List.of(1_000, 10_000)) {
      TestDatabase database = TestDatabase.create(postgres, "CREATE EXTENSION pg_stat_statements");
      database.execute("GRANT pg_read_all_stats TO " + database.reader());
      Schemas.grow(database, tables);
      database.execute(
          "INSERT INTO item_1 (id, name) SELECT n, 'n' || n FROM generate_series(1, %d) n; ANALYZE item_1"
              .formatted(tables * 10));
      database.execute(EVENTS.formatted(tables * 1_000, database.reader()));
      String size = "%,d tables".formatted(tables);
      try (Writer others = Writer.on(database)) {
        timeTools(database, size, work(tables));
        timeCommands(database, size, tables);
      }
    }
    Path out = postgres.folder();
    time("`verify`", "1,000 tables", Map.of(), "verify", "--out", out + "/evidence");
    timePagila(out);
    tools.print();
    commands.print();
  }

  private static List<Work> work(int tables) {
    String leaf = Schemas.table(tables - 1);
    return List.of(
        new Work("run_select", Map.of("sql", "SELECT max(name) FROM item_1 WHERE id < 9"), "n8"),
        new Work(
            ", a long IN list",
            "run_select",
            Map.of("sql", "SELECT name FROM item_1 WHERE id IN (" + "7, ".repeat(tables) + "8)"),
            "n8"),
        new Work("explain_select", Map.of("sql", "TABLE item_1 ORDER BY name"), "item_1"),
        new Work(
            ", a generic plan",
            "explain_select",
            Map.of("sql", "SELECT * FROM events WHERE at = $1"),
            "CONCURRENTLY"),
        new Work("profile_table", Map.of("table", "events"), "failed"),
        new Work("database_health", Map.of(), "parent_id"),
        new Work("top_queries", Map.of(), "TABLE events"),
        new Work("list_tables", Map.of(), "item_1"),
        new Work("describe_table", Map.of("table", leaf), "parent_id"),
        new Work("schema_overview", Map.of(), "public"),
        new Work("schema_find", Map.of("query", "note_77"), "item_77"),
        new Work("schema_relations", Map.of("table", "item_2"), "item_4"),
        new Work(", `to`", "schema_relations", Map.of("table", "item_9", "to", "item_6"), "JOIN"),
        new Work(
            ", `column`",
            "schema_relations",
            Map.of("table", "item_20", "column", "name"),
            "new_20"),
        new Work("schema_functions", Map.of("name", "pg_sleep"), "pg_sleep"),
        new Work("schema_constraints", Map.of("table", leaf), "done"),
        new Work("schema_policies", Map.of("table", leaf), leaf),
        new Work("get_table_columns", Map.of("table", leaf), "price"),
        new Work("query_table", Map.of("table", "item_1", "offset", 500), "n501"),
        new Work("filter_table", Map.of("table", "item_1", "column", "id", "value", "7"), "n7"),
        new Work("say_hello", Map.of(), "reader"));
  }

  private void timeTools(TestDatabase database, String size, List<Work> works) throws IOException {
    try (Wire stdio =
            new Wire(
                Launcher.command(
                    Map.of("DATABASE_URL", database.readerUrl()), "serve", ALL_TOOLS));
        HttpServer http = HttpServer.serve(database.readerUrl(), ALL_TOOLS)) {
      for (Work work : works) {
        String row = "`" + work.tool() + "`" + work.label() + ", ms";
        byte[] call = Wire.call(1, work.tool(), work.arguments());
        for (int i = 0; i < REPEATS; i++) {
          long started = System.nanoTime();
          stdio.send(call);
          byte[] reply = stdio.receive();
          tools.add(row, size + ", stdio", Figures.millisSince(started));
          started = System.nanoTime();
          String body = http.send(new String(call, UTF_8)).body();
          tools.add(row, size + ", HTTP", Figures.millisSince(started));
          Wire.check(reply, id -> List.of(work.expected()));
          Wire.check(body.getBytes(UTF_8), id -> List.of(work.expected()));
        }
      }
      tools.add("Resident memory afterwards, MB", size + ", stdio", stdio.residentMegabytes());
      tools.add(
          "Resident memory afterwards, MB",
          size + ", HTTP",
          Processes.residentMegabytes(http.process()));
    }
  }

  private void timeCommands(TestDatabase database, String size, int tables) throws IOException {
    Path folder = Files.createTempDirectory(database.postgres().folder(), "wide");
    Map<String, String> reader = Map.of("DATABASE_URL", database.readerUrl());
    Path log = folder.resolve("calls.jsonl");
    try (Wire server = new Wire(Launcher.command(reader, "serve", "--audit-log=" + log))) {
      for (int i = 0; i < 2 * tables; i++) {
        long started = System.nanoTime();
        server.send(Wire.call(i, "run_select", Map.of("sql", "SELECT 'call " + i + "'")));
        byte[] reply = server.receive();
        tools.add(
            "`run_select` with `--audit-log`, ms", size + ", stdio", Figures.millisSince(started));
        Wire.check(reply, id -> List.of("call " + id));
      }
    }
    for (int i = 0; i < 3; i++) {
      time("`audit`", size, reader, "audit");
      time("`role`", size, Map.of("DATABASE_URL", database.superuserUrl()), "role", "--name=agent");
      time("`check-log`, two lines for each table", size, Map.of(), "check-log", log.toString());
    }
    time("`config`", size, reader, "config", "cursor");
    Map<String, String> owner = Map.of("DATABASE_URL", database.superuserUrl());
    for (String run : List.of("`setup`", "`setup`, again")) {
      time(run, size, owner, "setup", "--yes", "--dir=" + folder);
    }
    StringBuilder schema = new StringBuilder();
    for (int n = 1; n <= tables; n++) {
      schema.append("CREATE TABLE t%d (id int PRIMARY KEY, name varchar(80));\n".formatted(n));
    }
    timeSchemaGate(size, folder, schema.toString(), "");
  }

  private void timePagila(Path folder) throws IOException {
    Path databases = Launcher.HOME.resolveSibling("shared").resolve("databases");
    String dump =
        Files.readString(databases.resolve("pagila-schema.sql"))
            + Files.readString(databases.resolve("pagila-data.sql"));
    timeSchemaGate(
        "Pagila",
        folder,
        dump,
        "REVOKE CREATE ON SCHEMA public FROM PUBLIC;"
            + " REVOKE EXECUTE ON FUNCTION public.rewards_report FROM PUBLIC;");
  }

  /** The whole gate: loading, the audit, the generated writes and the proof of the layers. */
  private void timeSchemaGate(String size, Path folder, String schema, String revokes)
      throws IOException {
    String grants =
        "CREATE ROLE agent LOGIN; GRANT SELECT ON ALL TABLES IN SCHEMA public TO agent;" + revokes;
    time(
        "`verify --schema`",
        size,
        Map.of(),
        "verify",
        "--schema=" + Files.writeString(folder.resolve("schema.sql"), schema),
        "--grants=" + Files.writeString(folder.resolve("grants.sql"), grants),
        "--role=agent",
        "--out=" + folder.resolve("evidence"));
  }

  private void time(String row, String size, Map<String, String> environment, String... arguments) {
    commands.addCommand(row, size, environment, arguments);
  }
}
