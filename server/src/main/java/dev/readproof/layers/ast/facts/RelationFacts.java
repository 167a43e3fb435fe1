package dev.readproof.layers.ast.facts;

/**
 * A table or a view.
 *
 * @param holdsAnyType whether it holds values of every type, as the planner's statistics do
 * @param links from a view's query, the policies for SELECT, and the columns' types
 */
public record RelationFacts(
    CatalogObject subject, long rowType, boolean rowSecurity, boolean holdsAnyType, Links links) {}
