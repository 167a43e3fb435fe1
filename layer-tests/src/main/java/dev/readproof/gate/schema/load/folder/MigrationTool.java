package dev.readproof.gate.schema.load.folder;

import org.jspecify.annotations.Nullable;

/** A migration tool: how it is run, and what it keeps in the database. */
public enum MigrationTool {
  DBMATE("dbmate --migrations-dir DIR --no-dump-schema up", "schema_migrations"),
  DIESEL("diesel migration run --migration-dir DIR", "__diesel_schema_migrations"),
  DRIZZLE("npx drizzle-kit migrate", "__drizzle_migrations"),
  FLYWAY("flyway -url={jdbc-url} -locations=filesystem:DIR migrate", "flyway_schema_history"),
  GOLANG_MIGRATE("migrate -path DIR -database {url} up", "schema_migrations"),
  GOOSE("goose -dir DIR postgres {url} up", "goose_db_version"),
  PRISMA("npx prisma migrate deploy", "_prisma_migrations"),
  SQL_MIGRATE("sql-migrate up", "gorp_migrations"),
  SQLX("sqlx migrate run --source DIR", "_sqlx_migrations"),
  SUPABASE("supabase db push --yes --db-url {url}", "supabase_migrations"),
  /** One of those, such as tern or Play, of which the gate knows only that they sort by number. */
  NUMBERING("COMMAND {url}", null),
  UNKNOWN("COMMAND {url}", null);

  private final String command;
  private final @Nullable String history;

  MigrationTool(String command, @Nullable String history) {
    this.command = command;
    this.history = history;
  }

  /** The command that runs it, in which DIR stands for the folder. */
  String command() {
    return command;
  }

  /** The name of the table, or the schema, in which it records what it has run. */
  @Nullable String history() {
    return history;
  }

  /** Whether a role or a setting that one migration chooses still holds in the next. */
  public boolean keepsItsSession() {
    return history != null && this != FLYWAY && this != SUPABASE;
  }
}
