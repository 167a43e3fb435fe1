package dev.readproof.gate.model;

import java.util.List;

/**
 * What was planted and read to test a policy.
 *
 * @param tools those of the server that were called
 */
public record Experiment(List<Planted> planted, List<Reader> readers, List<String> tools) {
  /**
   * A withheld column, or the rows of other tenants in one table.
   *
   * @param marked whether it bears a mark. If not, only a change in a reply can show it.
   * @param rowsSeenByOwner the control
   */
  public record Planted(String subject, boolean marked, long rowsSeenByOwner) {}

  /**
   * One server that read.
   *
   * @param role the login itself, or a role that it can become
   */
  public record Reader(String login, String role, int calls, List<String> routes) {}
}
