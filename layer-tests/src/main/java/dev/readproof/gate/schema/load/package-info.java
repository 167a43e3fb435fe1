/**
 * Builds a team's database on the disposable server. Where it cannot know what their own tool would
 * do, it stops with a {@link dev.readproof.gate.schema.load.LoadFailure}.
 *
 * <p>{@code SchemaFiles} reads a {@code Project}: the package {@code folder} decides which files
 * run, and {@code script} cuts each into steps. {@code Loading} and {@code ScriptRun} run those
 * steps, while {@code StandIns} has each role there before it is defined. {@code MigrateRun} runs
 * the team's own command.
 */
package dev.readproof.gate.schema.load;
