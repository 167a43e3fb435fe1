package dev.readproof.tools;

import java.util.function.IntUnaryOperator;

/** Fits a reply to a limit in bytes, by measuring it as it would be sent, notes and all. */
public record ByteBudget(int maxBytes) {
  /**
   * How many of {@code count} parts a reply can hold, or 0 if not even one fits.
   *
   * @param bytesWith the size of the whole reply with that many parts
   */
  public int partsThatFit(int count, IntUnaryOperator bytesWith) {
    // Tried first because it is the usual case, and needs no note on what was left out.
    if (fits(bytesWith.applyAsInt(count))) {
      return count;
    }
    int fitting = 0;
    int tooMany = count;
    while (tooMany - fitting > 1) {
      int middle = (fitting + tooMany) / 2;
      if (fits(bytesWith.applyAsInt(middle))) {
        fitting = middle;
      } else {
        tooMany = middle;
      }
    }
    return fitting;
  }

  public boolean fits(int bytes) {
    return bytes <= maxBytes;
  }
}
