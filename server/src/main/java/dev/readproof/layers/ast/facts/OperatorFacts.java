package dev.readproof.layers.ast.facts;

import java.util.List;

/**
 * An operator that is not built in.
 *
 * @param needsTypes if not empty, it is chosen only where a value has one of these types
 */
public record OperatorFacts(
    Subject subject, boolean ofExtension, List<Long> needsTypes, Links links) {}
