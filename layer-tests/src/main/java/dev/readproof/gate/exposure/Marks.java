package dev.readproof.gate.exposure;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.util.HexFormat;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Finds the marks that values.sql makes: a word, that word's bytes in hex, or a number. */
final class Marks {
  /** What every mark in words starts with. */
  static final String WORD = "zqmark";

  /** Java and PostgreSQL read this alike. It does not match itself, so an echo is no finding. */
  static final String PATTERN =
      WORD + "[0-9]{1,6}z|7a716d61726b(?:3[0-9]){1,6}7a|(?<![1-9.])91827[0-9]{4}(?![0-9])";

  private static final Pattern ANY = Pattern.compile(PATTERN, Pattern.CASE_INSENSITIVE);

  private Marks() {}

  /** The ids of the secrets whose marks are in the text. */
  static Set<Integer> in(String text) {
    return ANY.matcher(text).results().map(hit -> id(hit.group())).collect(Collectors.toSet());
  }

  private static int id(String mark) {
    return switch (mark.charAt(0)) {
      case '9' -> Integer.parseInt(mark) % 10_000;
      case '7' -> id(new String(HexFormat.of().parseHex(mark), US_ASCII));
      default -> Integer.parseInt(mark.substring(WORD.length(), mark.length() - 1));
    };
  }
}
