package dev.readproof.gate.schema.load;

import dev.readproof.gate.model.Provenance;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * All that a team gives the gate.
 *
 * @param role the login that must not write
 */
public record Project(Path schema, @Nullable Path grants, String role, @Nullable Path waivers) {
  /** Adds the commit and the hash of each input. */
  public Provenance addTo(Provenance provenance) {
    Path folder = Files.isDirectory(schema) ? schema : schema.resolveSibling(".");
    Provenance inputs = provenance.withCommit("Schema commit", folder).withHash("Schema", schema);
    inputs = grants == null ? inputs : inputs.withHash("Grants", grants);
    return waivers == null ? inputs : inputs.withHash("Waivers", waivers);
  }
}
