package dev.readproof.layers.ast.facts;

import java.math.BigInteger;
import java.util.List;

/**
 * The rows that a {@link Lookup} found, which may be none.
 *
 * @param version the sum of the rows' versions, which changes when any of them does
 * @param size roughly how much memory it takes, in characters
 */
public record LookupResult(List<?> rows, BigInteger version, int size) {}
