package dev.readproof.gate.schema;

import static dev.readproof.gate.schema.Gates.failedCases;
import static org.assertj.core.api.Assertions.assertThat;

import dev.readproof.gate.model.GateFinding;
import dev.readproof.gate.model.Result;
import dev.readproof.gate.model.Verdict;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LoadingTest {
  private static final String READS =
      "CREATE ROLE reader; GRANT SELECT ON ALL TABLES IN SCHEMA public TO reader;"
          + " REVOKE CREATE ON SCHEMA public FROM PUBLIC;";

  private Gates gates;

  @BeforeEach
  void useFolder(@TempDir Path folder) {
    gates = new Gates(folder);
  }

  @Test
  void loadsADumpWithItsDatabaseOwnersAndRows() {
    String dump =
        """
        \uFEFF-- Dumped by pg_dump version 18.1
        \\restrict abc
        SET transaction_timeout = 0;
        SET client_encoding = 'LATIN1';
        CREATE ROLE postgres;
        ALTER ROLE postgres WITH NOLOGIN PASSWORD 'other';
        DROP DATABASE "My App";
        CREATE DATABASE "My App" WITH TEMPLATE = template0 LOCALE = 'xx_XX.UTF-8';
        ALTER DATABASE "My App" OWNER TO "App Owner";
        \\unrestrict abc
        \\connect -reuse-previous=on "dbname='My App'"
        SELECT pg_catalog.set_config('search_path', '', false);
        SET default_tablespace = fast_disk;
        CREATE SCHEMA public;
        CREATE TABLE public.notes (body text);
        ALTER TABLE public.notes OWNER TO "App Owner";
        COPY public.notes (body) FROM stdin;
        it's; -- $$ \\\\! not a command
        \\N
        \\.
        GRANT SELECT ON TABLE public.notes TO reader;
        """;

    Result result =
        gates.run(
            dump.replace("\n", "\r\n"),
            """
            \\set login reader
            CREATE ROLE reader LOGIN PASSWORD :'password' IN ROLE writers;
            GRANT DELETE ON notes TO writers;
            GRANT CREATE ON DATABASE "My App" TO :"login";
            """);

    assertThat(failedCases(result))
        .as(result.problems().toString())
        .containsExactly("DELETE public.notes", "CREATE in database \"My App\"");
    assertThat(Gates.caseOf(result, "DELETE public.notes").cells().get(0).changes().get(0).before())
        .startsWith("2 rows");
    assertThat(result.notes().get(0).message()).endsWith(": App Owner, writers.");
  }

  @Test
  void needsNeitherTheDisksNorTheLocalesOfTheOriginalHost() {
    Path disk = gates.folder().resolve("disk");
    Result result =
        gates.run(
            """
            CREATE TABLESPACE "Fast Disk" OWNER app LOCATION '%s';
            CREATE TABLE t (a text COLLATE pg_catalog."xx_XX.utf8", b text COLLATE "yy") TABLESPACE slow;
            """
                .formatted(disk),
            READS + "GRANT CREATE ON TABLESPACE \"Fast Disk\" TO reader;");

    assertThat(result.problems()).extracting(GateFinding::rule).containsExactly("create-object");
    assertThat(disk).doesNotExist();
  }

  @Test
  void aDumpOfAnOldServerKeepsItsOpenPublicSchema() {
    Result result =
        gates.run(
            """
            -- Dumped by pg_dump version 14.9
            ALTER TABLE ONLY public.t DROP CONSTRAINT t_pkey;
            DROP TABLE public.t;
            CREATE TABLE public.t (a int);
            """,
            "CREATE ROLE reader; GRANT SELECT ON t TO reader;");

    assertThat(failedCases(result)).containsExactly("CREATE in schema public");
  }

  @Test
  void loadsTheColumnOptionThatANewPgDumpWritesForAnOlderServer() {
    Path dump =
        gates.write(
            "schema.sql",
            "CREATE TABLE t (id int); ALTER TABLE t ALTER COLUMN id SET (pg_attver=1);");

    assertThat(gates.run(18, dump, READS).problems()).isEmpty();
  }

  @Test
  void runsMigrationsInTransactionsWhereTheyCanBe() {
    gates.write(
        "db/V1__create.sql", "CREATE TABLE t (a int); LOCK TABLE t; ALTER TABLE t OWNER TO app");
    gates.write("db/V2__index.sql", "CREATE INDEX CONCURRENTLY ON t (a); SET search_path = ''");
    gates.write(
        "db/V10__column.sql", "BEGIN; ALTER TABLE t ADD b int; GRANT ALL ON t TO job; COMMIT;");
    gates.write("db/U10__column.sql", "DROP TABLE t;");
    gates.write("db/R__view.sql", "CREATE VIEW v AS SELECT b FROM t;");
    gates.write("db/scratch.sql", "DELETE FROM t;");

    Result result =
        gates.run(
            gates.folder().resolve("db"),
            "SELECT 'CREATE ROLE reader' \\gexec\nGRANT CONNECT ON DATABASE app TO reader;"
                + READS.replace("CREATE ROLE reader;", ""));

    assertThat(result.problems()).isEmpty();
    assertThat(Gates.caseOf(result, "UPDATE public.v").cells()).hasSize(2);
    assertThat(result.coverage().filesRun())
        .map(name -> Path.of(name).getFileName().toString())
        .containsExactly(
            "V1__create.sql", "V2__index.sql", "V10__column.sql", "R__view.sql", "grants.sql");
    assertThat(result.coverage().leftOut())
        .map(each -> Path.of(each.subject()).getFileName().toString())
        .containsExactly("U10__column.sql", "scratch.sql");
  }

  @Test
  void aRoleThatTheGrantsRecreateKeepsItsAttributes() {
    Result result =
        gates.run(
            "CREATE TABLE t (a int); GRANT SELECT ON t TO reader;",
            "DROP OWNED BY reader; DROP ROLE reader; CREATE ROLE reader SUPERUSER;" + READS);

    assertThat(result.problems())
        .extracting(GateFinding::rule)
        .contains("superuser", "not-stopped");
  }

  @Test
  void anErrorNamesItsFileAndLine() {
    gates.write("db/1_ok.sql", "CREATE TABLE t (a int);");
    gates.write("db/2_bad.sql", "-- é\n\nCREATE TABLE u ( /* one\ntwo */\n  a intt\n);");

    Result result = gates.run(gates.folder().resolve("db"), READS);

    assertThat(result.verdict()).isEqualTo(Verdict.INCONCLUSIVE);
    assertThat(result.problems().get(0).message())
        .contains("2_bad.sql:5: type \"intt\" does not exist (SQLSTATE 42704).");
  }

  @Test
  void grantsThatAreNeverCommittedAreAnError() {
    Result result =
        gates.run("CREATE TABLE t (a int);", READS + "\nBEGIN;\nGRANT ALL ON t TO reader;");

    assertThat(result.problems().get(0).message())
        .contains("grants.sql:2: A transaction is left open");
  }

  @Test
  void aShellCommandIsRefusedAndNeverRun() {
    Path marker = gates.folder().resolve("marker");

    Result result = gates.run("CREATE TABLE t (a int);\n\\! touch " + marker, READS);

    assertThat(result.verdict()).isEqualTo(Verdict.INCONCLUSIVE);
    assertThat(result.problems().get(0).message()).contains("schema.sql:2:", "(\\!)");
    assertThat(marker).doesNotExist();
  }
}
