package dev.readproof.connection;

import static org.assertj.core.api.Assertions.assertThat;

import dev.readproof.schema.Marked;
import dev.readproof.schema.ToolsInProcess;
import dev.readproof.support.TestDatabase;
import java.io.IOException;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A scope over Supabase's API, whose login is not the policy's. */
@Tag("external")
class SupabaseScopeTest {
  @Test
  void showsNoMarkThoughItsLoginMayReadAViewOfAWithheldColumn() throws IOException {
    TestDatabase database = Marked.create(TestDatabase.MAJOR);
    database.execute("GRANT SELECT ON zqview, zqmaterialized TO " + database.reader());
    try (SupabaseStandIn api = new SupabaseStandIn(database);
        ToolsInProcess tools =
            new ToolsInProcess(Destinations.fromEnvironment(api.variables()), Marked.SCOPE)) {
      assertThat(Marked.marksShown(database, tools)).isEmpty();
      assertThat(tools.call("list_tables").json().toString()).contains("public.plain_view");
    }
  }
}
