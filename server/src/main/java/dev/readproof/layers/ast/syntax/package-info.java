/**
 * Decides whether SQL is one read, and which of its names are tables and aliases.
 *
 * <p>Read {@link Read} first. {@link WholeStatement} writes a stand-in text that is safe for
 * JSqlParser, {@link BoundedParser} parses it, and {@link TreeVisitor} gives the {@link
 * TreeVerdict}. Nearly every real query ends there.
 *
 * <p>The rest go to {@link LevelByLevel}, which has the same visitor judge a flat stand-in for each
 * query in the statement. {@link Clauses} and the classes that it calls write those. They know
 * PostgreSQL's grammar well enough to tell a typo from a form that JSqlParser lacks.
 */
package dev.readproof.layers.ast.syntax;
