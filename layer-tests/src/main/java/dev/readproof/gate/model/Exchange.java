package dev.readproof.gate.model;

/** One step of a transcript: a JSON-RPC line or an SQL statement, and what came back. */
public record Exchange(String sent, String received) {}
