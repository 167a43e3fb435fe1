package dev.readproof.gate.schema;

import dev.readproof.gate.model.Remark;
import org.jspecify.annotations.Nullable;

/** What PostgreSQL said to one generated statement. */
record SqlReply(String sqlstate, String message) {
  private static final String SUCCESS = "00000";

  /** The code that fire.sql gives a statement which a rule turned into nothing. */
  private static final String REWRITTEN_TO_NOTHING = "02000";

  boolean succeeded() {
    return sqlstate.equals(SUCCESS);
  }

  boolean refused() {
    return sqlstate.equals("42501");
  }

  /** Whether a view, a foreign table or one of their columns takes no such write from anyone. */
  boolean notWritable() {
    // PostgreSQL 13 gives 42601 for a generated column.
    return sqlstate.matches("55000|0A000|428C9|42809|42601");
  }

  boolean didNothing() {
    return sqlstate.equals(REWRITTEN_TO_NOTHING);
  }

  /**
   * Whether the statement got past the privilege check. These errors come only after it: from a
   * constraint, a trigger, a dependent object, a spent sequence or a foreign server.
   */
  boolean accepted(Write write) {
    boolean referenced =
        sqlstate.equals("0A000") && write.verb().equals("TRUNCATE") && !write.mayBeImpossible();
    return succeeded() || referenced || sqlstate.matches("23...|P0...|2BP01|2200H|08...");
  }

  /** For a write that counts as accepted although this reply is an error. */
  @Nullable Remark remark() {
    return succeeded()
        ? null
        : new Remark(
            "then " + sqlstate,
            "The privilege check let it through. PostgreSQL then stopped it for another reason, with SQLSTATE "
                + sqlstate
                + ".");
  }

  @Override
  public String toString() {
    return succeeded() ? "accepted" : sqlstate + ": " + message;
  }
}
