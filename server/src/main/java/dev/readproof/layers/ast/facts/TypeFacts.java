package dev.readproof.layers.ast.facts;

import java.util.List;

/**
 * A type.
 *
 * @param parts the types that it is made of, such as an array's element or a row's columns
 * @param links from a domain's checks, and a range's ordering
 */
public record TypeFacts(Subject subject, List<Long> parts, Links links) {}
