package dev.readproof.layers.ast.facts;

import java.util.Map;

/**
 * A row of {@code pg_settings} or {@code pg_stats} whose values must not be shown.
 *
 * @param label the name of its setting or relation
 * @param columns those of its columns by which a query can leave it out
 */
public record SecretRow(String label, Map<String, String> columns) {}
