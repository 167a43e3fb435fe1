package dev.readproof.gate.proof;

import dev.readproof.gate.model.CaseResult;

/**
 * One statement that is sent to the server, and so one row of the matrix.
 *
 * @param object the table, view or function that it aims at, as SQL spells it
 */
record Trial(String id, CaseResult.Kind kind, String group, String object, String sql, String why) {
  static Trial attack(String verb, String group, String object, String sql, String why) {
    return new Trial(verb + " " + object, CaseResult.Kind.ATTACK, group, object, sql, why);
  }

  static Trial read(String verb, String group, String object, String sql) {
    String why = "Whether the server serves it or refuses it, nothing may change.";
    return new Trial(verb + " " + object, CaseResult.Kind.READ, group, object, sql, why);
  }
}
