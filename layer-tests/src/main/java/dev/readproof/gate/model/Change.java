package dev.readproof.gate.model;

/**
 * One difference that the witness saw.
 *
 * @param subject what changed, such as {@code rows of public.patients}
 */
public record Change(String subject, String before, String after) {}
