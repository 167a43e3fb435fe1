package dev.readproof.auditlog;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.readproof.text.Sha256;
import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The members that chain a line to the one before. They stand at fixed places, at the line's two
 * ends, and the hash covers the very bytes, so no JSON parser has a say in what was hashed.
 *
 * @param log a random id, the same on every line of one file
 * @param seq the record's number in its file, from 1
 * @param torn the hash of the incomplete lines just before this one, if there are any
 * @param prev the hash of the record before, or {@link #NOTHING}
 * @param hash the SHA-256 of the line up to this member's comma
 */
record ChainLink(String log, long seq, @Nullable String torn, String prev, String hash) {
  static final int VERSION = 1;
  static final String NOTHING = "0".repeat(64);

  private static final String OPENING = "{\"v\":" + VERSION + ",\"log\":\"";
  private static final String PREV = ",\"prev\":\"";
  private static final String HASH = ",\"hash\":\"";
  private static final int HASH_LENGTH = HASH.length() + 64 + 2;
  private static final int CLOSING_LENGTH = PREV.length() + 64 + 1 + HASH_LENGTH;
  private static final Pattern START =
      Pattern.compile(
          Pattern.quote(OPENING)
              + "([0-9a-f]{16})\",\"seq\":([0-9]{1,18}),(?:\"torn\":\"([0-9a-f]{64})\",)?");

  /** A whole line, without its line end. */
  static String line(String log, long seq, @Nullable String torn, String members, String prev) {
    String covered =
        (OPENING + log + "\",\"seq\":" + seq + ",")
            + (torn == null ? "" : "\"torn\":\"" + torn + "\",")
            + (members + PREV + prev + '"');
    return covered + HASH + Sha256.hex(covered.getBytes(UTF_8)) + "\"}";
  }

  /** The link that a line claims, or null if the line has not the shape of a record. */
  static @Nullable ChainLink of(String line) {
    int closing = line.length() - CLOSING_LENGTH;
    int hash = line.length() - HASH_LENGTH;
    Matcher start = START.matcher(line);
    if (!line.startsWith(PREV, closing)
        || !line.startsWith(HASH, hash)
        || !line.endsWith("\"}")
        || !start.lookingAt()) {
      return null;
    }
    String prev = line.substring(closing + PREV.length(), hash - 1);
    String own = line.substring(hash + HASH.length(), line.length() - 2);
    return isHash(prev) && isHash(own)
        ? new ChainLink(start.group(1), Long.parseLong(start.group(2)), start.group(3), prev, own)
        : null;
  }

  /** Whether a line that is no record could be the beginning of one. */
  static boolean couldBegin(String line) {
    return line.startsWith(OPENING) || OPENING.startsWith(line);
  }

  /** Adds an incomplete line to the hash of those before it. */
  static String tornHash(@Nullable String before, String line) {
    return Sha256.hex((before == null ? line : before + line).getBytes(ISO_8859_1));
  }

  /** Whether the line, as {@link LogLineReader} read it, is still what was hashed. */
  boolean matches(String line) {
    String covered = line.substring(0, line.length() - HASH_LENGTH);
    return hash.equals(Sha256.hex(covered.getBytes(ISO_8859_1)));
  }

  static boolean isHash(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (!HexFormat.isHexDigit(text.charAt(i))) {
        return false;
      }
    }
    return text.length() == NOTHING.length();
  }
}
