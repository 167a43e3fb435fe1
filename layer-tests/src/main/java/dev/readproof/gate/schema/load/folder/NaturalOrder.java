package dev.readproof.gate.schema.load.folder;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.Comparator;
import java.util.regex.Pattern;

/** Orders names so that 2 comes before 10. */
final class NaturalOrder {
  private static final Pattern BOUNDARY = Pattern.compile("(?<=\\d)(?=\\D)|(?<=\\D)(?=\\d)");

  static final Comparator<String> NAMES =
      (left, right) ->
          Arrays.compare(BOUNDARY.split(left), BOUNDARY.split(right), NaturalOrder::compareParts);

  private NaturalOrder() {}

  private static int compareParts(String left, String right) {
    return left.matches("\\d+") && right.matches("\\d+")
        ? new BigInteger(left).compareTo(new BigInteger(right))
        : left.compareTo(right);
  }
}
