/**
 * Proves a policy by experiment: nothing that it hides may reach a reply of the shipped server.
 *
 * <p>Start at {@link dev.readproof.gate.exposure.PolicyProof}. {@code PlantedData} plants each
 * {@code Secret}. A {@code Viewer} reads every {@code Route} as one login, and {@code ToolSweep}
 * calls the other tools. There are two oracles: a reply holds one of the {@code Marks}, or the
 * {@code Differential} finds that it changes with a secret. Neither asks the audit anything.
 */
package dev.readproof.gate.exposure;
