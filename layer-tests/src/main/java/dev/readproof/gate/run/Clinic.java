package dev.readproof.gate.run;

import dev.readproof.gate.testdb.DisposablePostgres;
import dev.readproof.gate.testdb.SqlSession;
import dev.readproof.sql.SqlText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;

/** The clinic fixture in a disposable PostgreSQL, with its owner and its reader. */
public final class Clinic implements AutoCloseable {
  public static final String DATABASE = "clinic";
  public static final String OWNER = "clinic_owner";
  public static final String READER = "readproof_reader";

  private final Path home;
  private final SqlSession superuser;

  /** Creates the database from the fixtures and the role script below {@code home}. */
  public Clinic(DisposablePostgres postgres, Path home) throws SQLException {
    this.home = home;
    String password = " PASSWORD " + SqlText.literal(postgres.password());
    postgres.execute("postgres", "CREATE ROLE " + OWNER + " LOGIN" + password);
    postgres.execute("postgres", "CREATE DATABASE " + DATABASE + " OWNER " + OWNER);
    superuser = new SqlSession(postgres.connect(DisposablePostgres.SUPERUSER, DATABASE));
    build();
    execute("ALTER ROLE " + READER + password);
  }

  SqlSession superuser() {
    return superuser;
  }

  /** Drops the schema {@code public} and makes it again. */
  void build() throws SQLException {
    execute("DROP SCHEMA IF EXISTS public CASCADE; CREATE SCHEMA public AUTHORIZATION " + OWNER);
    run("fixtures/clinic/schema.sql", OWNER);
    run("fixtures/clinic/data.sql", OWNER);
    run("roles/schema.sql", DisposablePostgres.SUPERUSER);
  }

  /** Puts back the rows and sequences alone, which takes a fraction of a build. */
  void refill() throws SQLException {
    execute("DELETE FROM appointments; DELETE FROM patients; DELETE FROM doctors");
    run("fixtures/clinic/data.sql", OWNER);
  }

  /** Runs a file below {@code home} as {@code role}. */
  void run(String file, String role) throws SQLException {
    try {
      String sql = Files.readString(home.resolve(file)).replaceFirst("^\uFEFF", "");
      execute("SET ROLE " + role + ";\n" + sql + "\n; RESET ROLE");
    } catch (IOException e) {
      throw new IllegalStateException("Cannot read " + home.resolve(file) + ".", e);
    } catch (SQLException e) {
      throw new SQLException(file + ": " + e.getMessage(), e.getSQLState(), e);
    }
  }

  void execute(String sql) throws SQLException {
    superuser.execute(sql);
  }

  /** Closes our connection. The database lives as long as its PostgreSQL. */
  @Override
  public void close() throws SQLException {
    superuser.close();
  }
}
