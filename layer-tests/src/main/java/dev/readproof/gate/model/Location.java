package dev.readproof.gate.model;

/**
 * The place that code scanning shows a finding at.
 *
 * @param file relative to the repository's root where possible, with forward slashes
 * @param line counted from 1
 */
public record Location(String file, int line) {}
