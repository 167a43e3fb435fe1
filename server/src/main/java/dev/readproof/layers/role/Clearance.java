package dev.readproof.layers.role;

import dev.readproof.catalog.Scope;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The terms on which a login may be served, as of its last audit.
 *
 * @param scope what its policy opens, or null if it has none
 * @param allowedFunctions those of the policy's that are as they were reviewed, as SQL spells them
 * @param accepted the findings that it is served in spite of, each as its rule and object
 */
public record Clearance(
    @Nullable Scope scope, Set<String> allowedFunctions, List<String> accepted) {
  public static final Clearance NO_POLICY = new Clearance(null, Set.of(), List.of());
}
