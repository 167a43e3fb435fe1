package dev.readproof.gate.model;

import java.util.List;

/**
 * One column of the matrix: a combination of layers, or a login.
 *
 * @param id a short heading, unique in the run, such as {@code ast+role} or {@code owner}
 * @param description one sentence on what ran here, with its login
 * @param layers the ids of Readproof's layers that were on; empty where that does not apply
 * @param control whether attacks are meant to land here, to show that the witness sees them
 */
public record MatrixColumn(String id, String description, List<String> layers, boolean control) {
  public MatrixColumn {
    layers = List.copyOf(layers);
  }

  /** The id, able to wrap before each plus sign. */
  String heading() {
    return id.replace("+", " +\u00a0");
  }

  /** Whether all three layers were on, as they are by default. */
  boolean shipped() {
    return layers.size() == 3;
  }
}
