package dev.readproof.extensions;

/** What a review found that a function does, whatever its declaration says. */
public enum Conduct {
  /** Computes or reads, and leaves nothing behind. */
  HARMLESS,

  /** Harmless, but shows the SQL of other connections, unless its one argument is false. */
  SHOWS_SQL,

  /** Harmless, but reads a named column's statistics or index, past its grants and policies. */
  SHOWS_COLUMN,

  /** Runs its text arguments as whole queries, and does nothing else. */
  RUNS_QUERY,

  /** Replaces the {@code [rast…]} placeholders in a text, and runs {@code SELECT (text)}. */
  RUNS_EXPRESSION,

  /** Calls the function that it is given as a {@code regproc} or {@code regprocedure}. */
  CALLS_FUNCTION,

  /** Builds SQL from its arguments in any other way, or reads a relation that they name. */
  RUNS_SQL,

  /** Changes what a later caller on the same connection gets. */
  KEEPS_STATE,

  /** Has any other effect: on rows, files, the network, locks or other processes. */
  WRITES
}
