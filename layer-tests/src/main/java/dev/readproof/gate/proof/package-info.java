/**
 * Proves the three layers on a team's own schema, through the shipped server.
 *
 * <p>Start at {@link dev.readproof.gate.proof.LayerProof}. It readies a {@code TeamDatabase}, lets
 * the {@code Planter} fill its empty tables, and then runs {@code OwnReads} and {@code
 * TableAttacks}, each against a {@code WatchedServer}. All that they see goes into a {@code
 * ProofLog}.
 */
package dev.readproof.gate.proof;
