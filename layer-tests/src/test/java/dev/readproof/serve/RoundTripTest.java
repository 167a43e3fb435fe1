package dev.readproof.serve;

import static org.assertj.core.api.Assertions.assertThat;

import dev.readproof.support.DelayingProxy;
import dev.readproof.support.TestDatabase;
import dev.readproof.support.TestServer;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

class RoundTripTest {
  @Test
  void aQueryCostsOneRoundTripWithAllLayersOn() throws IOException {
    TestDatabase database = TestDatabase.create("CREATE TABLE t AS SELECT 1 AS n");
    try (DelayingProxy proxy =
            new DelayingProxy(database.postgres().port(), Duration.ofMillis(20));
        TestServer server = TestServer.serve(proxy.route(database.readerUrl()), "--pool-size=1")) {
      List<Integer> trips = new ArrayList<>();
      for (int i = 0; i < 9; i++) {
        database.execute("UPDATE t SET n = " + i);
        int before = proxy.roundTrips();
        assertThat(server.select("SELECT abs(n) AS new_" + i + " FROM t").json().get("rows"))
            .hasToString("[[" + i + "]]");
        trips.add(proxy.roundTrips() - before);
      }
      // The first call connects, and the role layer's periodic check may fall into another.
      assertThat(Collections.frequency(trips, 1)).as(trips.toString()).isGreaterThanOrEqualTo(7);
    }
  }

  /** The pipeline puts prepared statements into the array that the driver's batch hands out. */
  @Test
  void ourOwnStepsStayPreparedAndTheCallersDoNot() {
    TestDatabase database = TestDatabase.create(18, "");
    String prepared =
        """
        SELECT max(generic_plans + custom_plans) FILTER (WHERE statement ~ 'xact_id_if_assigned'),
          count(*) FILTER (WHERE statement ~ 'callers')
        FROM pg_prepared_statements WHERE statement !~ 'pg_prepared_statements'""";
    try (TestServer server = TestServer.serve(database.readerUrl(), "--pool-size=1")) {
      for (int i = 0; i < 3; i++) {
        assertThat(server.select("SELECT 'callers'").isError()).isFalse();
      }
      assertThat(server.select(prepared).json().get("rows")).hasToString("[[3,0]]");
    }
  }
}
