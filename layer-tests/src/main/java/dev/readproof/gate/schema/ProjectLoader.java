package dev.readproof.gate.schema;

import dev.readproof.gate.exposure.PolicyUnderTest;
import dev.readproof.gate.model.GateFinding;
import dev.readproof.gate.model.Omission;
import dev.readproof.gate.schema.load.Origins;
import dev.readproof.gate.schema.load.Project;
import dev.readproof.gate.schema.load.SchemaFiles;
import dev.readproof.gate.testdb.DisposablePostgres;
import dev.readproof.privileges.Waiver;
import dev.readproof.privileges.Waivers;
import java.sql.SQLException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Builds a project's database on a disposable server, and audits its role there. */
final class ProjectLoader {
  /**
   * What loading left.
   *
   * @param findings what the gate had to assume, then what the audit found
   */
  record Loaded(
      String database,
      Origins origins,
      List<String> filesRun,
      List<Omission> leftOut,
      List<GateFinding> findings,
      @Nullable PolicyUnderTest policy) {
    int fileCount() {
      return filesRun.size();
    }
  }

  private final Project project;
  private final SchemaFiles files;
  private final List<Waiver> waivers;

  /** Reads every file, so that a fault in one is reported before any server starts. */
  ProjectLoader(Project project) {
    this.project = project;
    files = new SchemaFiles(project);
    waivers = project.waivers() == null ? List.of() : Waivers.read(project.waivers());
  }

  Loaded loadInto(DisposablePostgres postgres) throws SQLException {
    SchemaFiles.Loaded loaded = files.loadInto(postgres);
    Origins origins = files.origins();
    AuditFindings audit = AuditFindings.of(postgres, loaded.database(), project, waivers, origins);
    Set<GateFinding> findings = new LinkedHashSet<>();
    try (LoadedDatabase database = new LoadedDatabase(postgres, loaded.database())) {
      for (String role : project.roles()) {
        findings.addAll(Assumptions.of(database, role, loaded, files.platform(), origins));
      }
    }
    findings.addAll(audit.findings());
    return new Loaded(
        loaded.database(),
        origins,
        files.filesRun(),
        files.leftOut(),
        List.copyOf(findings),
        audit.policy());
  }
}
