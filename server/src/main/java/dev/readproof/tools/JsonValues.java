package dev.readproof.tools;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import tools.jackson.core.JsonGenerator;

/** Writes a value, from PostgreSQL's text form, as the JSON that loses nothing of it. */
final class JsonValues {
  private static final int BOOL = 16;
  private static final int INT8 = 20;
  private static final int INT2 = 21;
  private static final int INT4 = 23;
  private static final int OID = 26;
  private static final int JSON = 114;
  private static final int FLOAT4 = 700;
  private static final int FLOAT8 = 701;
  private static final int JSONB = 3802;

  /** Beyond this, a client that reads numbers as doubles would round. */
  private static final long MAX_EXACT_INTEGER = 1L << 53;

  private JsonValues() {}

  /** The value is the {@code length} bytes of {@code text} from {@code start} on. */
  static void write(JsonGenerator json, int type, byte[] text, int start, int length) {
    switch (type) {
      case BOOL -> json.writeBoolean(text[start] == 't');
      case INT2, INT4, OID -> writeNumber(json, text, start, length, true);
      case INT8 ->
          writeNumber(json, text, start, length, length < 16 || isExact(text, start, length));
      // NaN and Infinity end in a letter.
      case FLOAT4, FLOAT8 ->
          writeNumber(json, text, start, length, text[start + length - 1] <= '9');
      case JSON, JSONB -> json.writeRawValue(withoutSpace(text, start, length));
      default -> json.writeUTF8String(text, start, length);
    }
  }

  private static void writeNumber(
      JsonGenerator json, byte[] text, int start, int length, boolean asNumber) {
    if (asNumber) {
      json.writeNumber(new String(text, start, length, ISO_8859_1));
    } else {
      json.writeRawUTF8String(text, start, length);
    }
  }

  private static boolean isExact(byte[] text, int start, int length) {
    long value = Long.parseLong(new String(text, start, length, ISO_8859_1));
    return value >= -MAX_EXACT_INTEGER && value <= MAX_EXACT_INTEGER;
  }

  /** Not parsed and written again, which would limit its depth and could respell its numbers. */
  private static String withoutSpace(byte[] text, int start, int length) {
    byte[] compact = new byte[length];
    int kept = 0;
    boolean inString = false;
    boolean escaped = false;
    for (int at = start; at < start + length; at++) {
      byte next = text[at];
      if (inString || next > ' ') {
        compact[kept++] = next;
      }
      inString ^= next == '"' && !escaped;
      escaped = next == '\\' && !escaped;
    }
    return new String(compact, 0, kept, UTF_8);
  }
}
