package dev.readproof.layers.ast.facts;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An operator that is not built in.
 *
 * @param needsTypes if not empty, a built-in one is preferred unless a value has one of these types
 */
public record OperatorFacts(
    CatalogObject subject, @Nullable String extension, List<Long> needsTypes, Links links) {}
