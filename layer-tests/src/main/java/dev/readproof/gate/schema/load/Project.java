package dev.readproof.gate.schema.load;

import dev.readproof.gate.model.Provenance;
import dev.readproof.gate.schema.load.script.Script;
import dev.readproof.policy.Policy;
import dev.readproof.privileges.visibility.LoginPolicy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that a team gives the gate, in the order in which it is used.
 *
 * @param before files that run first
 * @param schemas files, and folders of migrations
 * @param role the login that must not write, which is the policy's main one if there is a policy
 * @param ignored files and folders that are no migrations, wherever they lie
 */
public record Project(
    @Nullable HostingPlatform platform,
    List<Path> before,
    List<Path> schemas,
    @Nullable MigrateCommand migrate,
    @Nullable Path grants,
    String role,
    @Nullable Path waivers,
    @Nullable GivenPolicy policy,
    List<Path> ignored) {

  /** A policy, and the file that it was read from. */
  public record GivenPolicy(Path file, Policy content) {}

  /** One dump or folder, and no more. */
  public Project(Path schema, @Nullable Path grants, String role, @Nullable Path waivers) {
    this(null, List.of(), List.of(schema), null, grants, role, waivers, null, List.of());
  }

  /** Adds the commit and the hash of each input. */
  public Provenance addTo(Provenance provenance) {
    Path first = schemas.isEmpty() ? Path.of(".") : schemas.get(0);
    Provenance inputs = provenance.withCommit("Schema commit", folderOf(first));
    inputs = withHashes(inputs, "Before", before);
    inputs = withHashes(inputs, "Schema", schemas);
    inputs = grants == null ? inputs : inputs.withHash("Grants", grants);
    if (policy != null) {
      inputs =
          inputs
              .with("Policy file", Script.nameOf(policy.file()))
              .with("Policy", "sha256:" + policy.content().sha256());
    }
    return waivers == null ? inputs : inputs.withHash("Waivers", waivers);
  }

  /** Every login under test, the main one first. */
  public List<String> roles() {
    return policy == null
        ? List.of(role)
        : policy.content().logins().stream().map(LoginPolicy::role).toList();
  }

  /** Every file and folder of SQL. */
  List<Path> paths() {
    return Stream.of(before.stream(), schemas.stream(), Stream.ofNullable(grants))
        .flatMap(Function.identity())
        .toList();
  }

  static Path folderOf(Path path) {
    return Files.isDirectory(path) ? path : path.resolveSibling(".");
  }

  private static Provenance withHashes(Provenance provenance, String label, List<Path> paths) {
    Provenance hashed = provenance;
    for (int index = 0; index < paths.size(); index++) {
      hashed = hashed.withHash(index == 0 ? label : label + " " + (index + 1), paths.get(index));
    }
    return hashed;
  }
}
