package dev.readproof.gate.testdb;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.readproof.support.Extensions;
import dev.readproof.support.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InstalledPostgresTest {
  @Test
  @Tag("external")
  void runsEachInstallationWithItsExtensions() {
    assertThat(
            Extensions.DEBIAN
                .database("CREATE EXTENSION postgis")
                .value("SELECT ST_Distance('POINT(0 0)'::geometry, 'POINT(3 4)')"))
        .isEqualTo("5");
    assertThat(
            Extensions.PGVECTOR
                .database("CREATE EXTENSION vector")
                .value("SELECT '[0,0]'::vector <-> '[3,4]'"))
        .isEqualTo("5");
  }

  @Test
  @Tag("external")
  void preloadsALibrary() {
    PostgresSource source =
        Extensions.DEBIAN.source().withSettings(Map.of("shared_preload_libraries", "pg_cron"));
    try (DisposablePostgres postgres = source.start(Map.of())) {
      assertThat(TestDatabase.create(postgres, "").value("SHOW cron.database_name"))
          .isEqualTo("postgres");
    }
  }

  @Test
  @Tag("external")
  void findsTheInstallationThatHasAnExtension() {
    Path debian = Extensions.DEBIAN.programs();

    assertThat(InstalledPostgres.withExtension("postgis")).containsOnlyOnce(debian);
    assertThat(InstalledPostgres.withExtension("no such\0thing")).isEmpty();
  }

  @Test
  void saysWhatIsWrongWithAFolder(@TempDir Path folder) throws IOException {
    assertThatThrownBy(() -> PostgresSource.installed(folder))
        .hasMessageStartingWith(folder + " holds no initdb.");

    for (String name : List.of("initdb", "pg_ctl", "postgres")) {
      Path program = folder.resolve(name);
      Files.writeString(program, "#!/bin/sh\necho 'postgres (PostgreSQL) 12.22'\n");
      assertThat(program.toFile().setExecutable(true)).isTrue();
    }
    assertThatThrownBy(() -> PostgresSource.installed(folder))
        .hasMessageContainingAll("13 or later", "12.22");
  }
}
