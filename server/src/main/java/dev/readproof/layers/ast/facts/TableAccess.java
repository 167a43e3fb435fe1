package dev.readproof.layers.ast.facts;

import java.util.List;

/**
 * What of a relation is hidden from the login.
 *
 * @param hidesRows whether row-level security may hide some
 * @param hasChildren whether it has partitions, or tables that inherit from it
 */
public record TableAccess(
    boolean hidesRows, List<String> hiddenColumns, boolean hasChildren, boolean isIndex) {}
