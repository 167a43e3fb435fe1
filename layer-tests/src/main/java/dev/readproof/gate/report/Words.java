package dev.readproof.gate.report;

import java.util.List;

/** Counts and lists inside sentences. */
final class Words {
  private Words() {}

  /** Such as "1 attack" or "2 attacks". */
  static String count(long count, String noun) {
    return count + " " + noun + (count == 1 ? "" : "s");
  }

  /** Such as "a, b and c". */
  static String list(List<String> items) {
    int last = items.size() - 1;
    return last < 1
        ? String.join("", items)
        : String.join(", ", items.subList(0, last)) + " and " + items.get(last);
  }
}
