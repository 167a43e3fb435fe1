package dev.readproof.layers.ast.facts;

import java.util.List;

/**
 * A type.
 *
 * @param parts the types that it is made of, such as an array's element or a row's columns
 * @param input the oid of the function that reads its text form, if it is a base type, or else 0
 * @param links from a domain's checks, and a range's ordering
 */
public record TypeFacts(
    CatalogObject subject, ValueType valueType, List<Long> parts, long input, Links links) {}
