package dev.readproof.extensions;

import static org.assertj.core.api.Assertions.assertThat;

import dev.readproof.support.Extensions;
import dev.readproof.support.TestDatabase;
import dev.readproof.support.TestServer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** PostGIS reads a column's statistics and index past its grants and policies. */
@Tag("external")
class ColumnStatisticsTest {
  private static TestDatabase database;
  private static TestServer server;
  private static TestServer withoutAst;

  @BeforeAll
  static void serve() {
    database =
        Extensions.DEBIAN.database(
            """
            CREATE EXTENSION postgis;
            CREATE TABLE patients AS
              SELECT ST_Point(77, n) AS home, ST_Point(1, n) AS clinic FROM generate_series(1, 50) n;
            CREATE TABLE visits AS SELECT home FROM patients;
            CREATE TABLE shops AS SELECT clinic AS at FROM patients;
            CREATE INDEX ON patients USING gist (home);
            CREATE INDEX homes ON visits (ST_Centroid(home));
            ALTER TABLE visits ENABLE ROW LEVEL SECURITY;
            CREATE VIEW area AS SELECT ST_EstimatedExtent('visits', 'home');
            CREATE VIEW shop_area AS SELECT ST_EstimatedExtent('shops', 'at');
            ANALYZE""");
    database.execute(
        "REVOKE SELECT ON patients FROM %1$s; GRANT SELECT (clinic) ON patients TO %1$s"
            .formatted(database.reader()));
    server = TestServer.serve(database.readerUrl(), "--allow-function=st_estimatedextent");
    withoutAst = TestServer.serve(database.readerUrl(), "--disable-layer=ast");
  }

  @AfterAll
  static void stop() {
    server.close();
    withoutAst.close();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "ST_EstimatedExtent('patients', 'home')",
        "ST_EstimatedExtent('public', 'patients', 'home', true)",
        "ST_EstimatedExtent('public', 'visits', 'home')",
        "ST_EstimatedExtent('pat' || 'ients', 'home')",
        "ST_EstimatedExtent('public\".\"patients', 'home')",
        "* FROM area",
        "_postgis_index_extent('patients', 'home')",
        "_postgis_stats('visits', 'home')"
      })
  void refusesAColumnThatIsNotWhollyVisible(String call) {
    assertThat(withoutAst.select("SELECT " + call).json().toString())
        .containsPattern("(BOX\\(|min\\\\\":\\[)7[67]");
    assertThat(server.select("SELECT " + call).error().get("rule").asString())
        .isEqualTo("column-statistics");
  }

  @Test
  void refusesTheStatisticsOfAnIndexEvenIfTheLoginMayReadIt() {
    String login = database.name() + "_all";
    database.createLogin(login);
    database.execute("GRANT pg_read_all_data TO " + login);
    String sql = "SELECT ST_EstimatedExtent('homes', 'st_centroid')";
    assertThat(withoutAst.select(sql).json().toString()).containsPattern("BOX\\(7[67]");
    try (TestServer readsAll = TestServer.serve(database.url(login), "--disable-layer=role")) {
      assertThat(readsAll.select(sql).error().get("rule").asString())
          .isEqualTo("column-statistics");
    }
  }

  @Test
  void servesAColumnForAsLongAsTheLoginSeesAllOfIt() {
    for (String call :
        new String[] {"ST_EstimatedExtent('patients', 'clinic')", "* FROM shop_area"}) {
      assertThat(server.select("SELECT " + call).json().toString()).contains("BOX(");
    }
    database.execute("ALTER TABLE shops ENABLE ROW LEVEL SECURITY");
    assertThat(server.select("TABLE shop_area").error().get("rule").asString())
        .isEqualTo("column-statistics");
  }
}
