package dev.readproof.tools.schema;

import dev.readproof.json.Json;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Splits an entry that no page could hold, such as a long function or an enum of thousands. */
final class EntryPieces {
  private static final String CONTINUED = "continued";
  private static final String CONTINUES = "continues";

  /** Splitting always ends, even where a head leaves less room than this. */
  private static final int MIN_PIECE_BYTES = 100;

  private EntryPieces() {}

  static int bytes(Object value) {
    return Json.writeUtf8(value).length;
  }

  /** Pieces that each fit in {@code room} bytes, and together say all that {@code value} says. */
  static List<Object> of(Object value, int room) {
    if (bytes(value) <= Math.max(room, MIN_PIECE_BYTES)) {
      return List.of(value);
    }
    List<Object> pieces = new ArrayList<>();
    for (Object half : halves(value)) {
      pieces.addAll(of(half, room));
    }
    return pieces;
  }

  private static List<?> halves(Object value) {
    if (value instanceof Map<?, ?> object) {
      return halvesOfObject(object);
    }
    if (value instanceof List<?> list) {
      int middle = list.size() / 2;
      return middle == 0
          ? halves(list.get(0)).stream().map(List::of).toList()
          : List.of(list.subList(0, middle), list.subList(middle, list.size()));
    }
    String text = value.toString();
    int middle = text.offsetByCodePoints(0, text.codePointCount(0, text.length()) / 2);
    return List.of(text.substring(0, middle), text.substring(middle));
  }

  /** Both halves are marked, so that half a list of values is never taken for the whole. */
  private static List<?> halvesOfObject(Map<?, ?> object) {
    List<Object> names = new ArrayList<>(object.keySet());
    names.removeAll(List.of(CONTINUED, CONTINUES));
    Map<Object, Object> first = new LinkedHashMap<>(object);
    Map<Object, Object> second = new LinkedHashMap<>(Map.of(CONTINUED, true));
    Map.Entry<?, ?> largest =
        Collections.max(object.entrySet(), Comparator.comparingInt(each -> bytes(each.getValue())));
    int split = names.size() / 2;
    if (split == 0 || bytes(largest.getValue()) > bytes(object) / 2) {
      List<?> halves = halves(largest.getValue());
      first.put(largest.getKey(), halves.get(0));
      second.put(largest.getKey(), halves.get(1));
      split = names.indexOf(largest.getKey()) + 1;
    }
    for (Object name : names.subList(split, names.size())) {
      second.put(name, first.remove(name));
    }
    if (first.put(CONTINUES, true) != null) {
      second.put(CONTINUES, true);
    }
    return List.of(first, second);
  }
}
