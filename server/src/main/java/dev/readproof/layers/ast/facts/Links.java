package dev.readproof.layers.ast.facts;

import java.util.List;

/**
 * The oids of all that a definition refers to, such as a view's query or an aggregate's functions.
 *
 * @param writes whether the definition itself changes or locks rows
 */
public record Links(
    List<Long> functions,
    List<Long> relations,
    List<Long> operators,
    List<Long> families,
    List<Long> types,
    boolean writes) {}
