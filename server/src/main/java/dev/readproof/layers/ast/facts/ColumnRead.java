package dev.readproof.layers.ast.facts;

/**
 * A column that a stored definition reads.
 *
 * @param granted whether the login may read it directly
 * @param passedOn whether the definition only lists columns, and filters or computes nothing
 */
public record ColumnRead(long relation, String name, boolean granted, boolean passedOn) {}
