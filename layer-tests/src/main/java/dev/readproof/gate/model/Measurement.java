package dev.readproof.gate.model;

/** What the witness read before and after an attack. */
public record Measurement(String subject, String before, String after) {}
