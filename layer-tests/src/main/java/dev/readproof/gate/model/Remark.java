package dev.readproof.gate.model;

/**
 * Why a cell's outcome is not what its transcript first suggests.
 *
 * @param label a few words, which stand in the cell in place of the outcome
 */
public record Remark(String label, String sentence) {}
