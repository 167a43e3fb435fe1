package dev.readproof.text;

import java.util.List;

/** A list in a sentence, cut so that it cannot swamp a reply. */
public final class ShortList {
  private ShortList() {}

  /** Such as {@code a, b and 3 more}, when {@code maxItems} is 2. */
  public static String of(List<String> items, int maxItems) {
    int more = items.size() - maxItems;
    return more <= 0
        ? String.join(", ", items)
        : String.join(", ", items.subList(0, maxItems)) + " and " + more + " more";
  }
}
