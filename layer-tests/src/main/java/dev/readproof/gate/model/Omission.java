package dev.readproof.gate.model;

/**
 * Something that a run did not cover, and which therefore counts neither for nor against the claim.
 *
 * @param subject a file, a part of one, or an object of the database
 * @param reason one sentence
 */
public record Omission(String subject, String reason) {}
