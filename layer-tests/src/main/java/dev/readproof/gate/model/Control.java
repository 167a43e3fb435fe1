package dev.readproof.gate.model;

/**
 * A check that the gate itself can see what it claims to. One that fails leaves the run
 * inconclusive.
 *
 * @param name what must be so, such as "Every attack lands with no layer on"
 * @param observed what was seen, with its counts
 */
public record Control(String name, boolean held, String observed) {}
