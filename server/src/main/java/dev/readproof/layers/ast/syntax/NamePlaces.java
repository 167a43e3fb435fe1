package dev.readproof.layers.ast.syntax;

import java.util.ArrayList;
import java.util.List;

/**
 * Where a statement's names stand, by token index. A name that was left out is {@link #NONE}.
 *
 * @param tables the last part of each one's name
 * @param functions the first token of each function in FROM
 * @param declarations the names given to CTEs and to other items of FROM
 * @param labels the names given to output columns
 */
record NamePlaces(
    List<Item> tables, List<Item> functions, List<Integer> declarations, List<Integer> labels) {
  static final int NONE = -1;

  /** An item of FROM. */
  record Item(int name, int alias) {}

  NamePlaces() {
    this(new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
  }
}
