package dev.readproof.gate.schema;

import dev.readproof.gate.model.CaseResult;
import dev.readproof.gate.model.Provenance;
import dev.readproof.gate.model.Result;
import dev.readproof.gate.model.Verdict;
import dev.readproof.gate.run.Setup;
import dev.readproof.gate.schema.load.Project;
import dev.readproof.gate.testdb.PostgresSource;
import dev.readproof.support.TestDatabase;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/** Runs the schema gate, for the role {@code reader}, on files in one folder. */
record Gates(Path folder) {
  static final String SOUND_GRANTS =
      """
      CREATE ROLE reader LOGIN;
      REVOKE CREATE ON SCHEMA public FROM PUBLIC;
      GRANT SELECT ON ALL TABLES IN SCHEMA public TO reader;
      """;

  Path write(String name, String text) {
    try {
      Path file = folder.resolve(name);
      Files.createDirectories(file.getParent());
      return Files.writeString(file, text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  Result run(String schema, String grants) {
    return run(write("schema.sql", schema), grants);
  }

  Result run(Path schema, String grants) {
    return run(TestDatabase.MAJOR, schema, grants);
  }

  Result run(int major, Path schema, String grants) {
    Path waivers = folder.resolve("waivers.json");
    return SchemaGate.runWithoutServer(
        PostgresSource.embedded(major),
        new Project(
            schema, write("grants.sql", grants), "reader", Files.exists(waivers) ? waivers : null),
        new Provenance("readproof verify", Instant.EPOCH, Map.of()));
  }

  /** The whole gate, with the server that {@code setup} starts. */
  Result prove(Setup setup, String sql, String role) {
    Path waivers = folder.resolve("waivers.json");
    return SchemaGate.run(
        setup,
        new Project(write("schema.sql", sql), null, role, Files.exists(waivers) ? waivers : null),
        new Provenance("readproof verify", Instant.EPOCH, Map.of()),
        line -> {});
  }

  static List<String> failedCases(Result result) {
    return result.cases().stream()
        .filter(each -> each.verdict() == Verdict.FAILED)
        .map(CaseResult::id)
        .toList();
  }

  static CaseResult caseOf(Result result, String id) {
    return result.cases().stream().filter(each -> each.id().equals(id)).findAny().orElseThrow();
  }
}
