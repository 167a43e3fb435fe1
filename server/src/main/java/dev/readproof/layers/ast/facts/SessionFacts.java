package dev.readproof.layers.ast.facts;

import java.util.List;

/**
 * How the caller's connection finds names.
 *
 * @param schemas those of its search path that exist, and that it may use
 * @param searchPath the setting as it is written
 * @param user the oid of the current role
 * @param foldsByLocale whether unquoted letters outside ASCII may be lowered too
 */
public record SessionFacts(
    List<String> schemas, String searchPath, long user, boolean foldsByLocale) {}
