package dev.readproof.sql;

import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Java's counterparts of PostgreSQL's encodings. */
public final class Encodings {
  private static final Map<String, String> RENAMED =
      Map.of("LATIN7", "ISO-8859-13", "LATIN10", "ISO-8859-16", "WIN866", "IBM866");

  /** In the other encodings a byte of a character can pass for a quote or a backslash. */
  private static final List<String> FAMILIES = List.of("UTF8", "LATIN", "WIN", "ISO", "KOI", "EUC");

  private Encodings() {}

  /** The charset of an encoding that a database can have, or null if Java has none. */
  public static @Nullable Charset charset(String encoding) {
    String name =
        RENAMED
            .getOrDefault(encoding, encoding)
            .replace("WIN", "windows-")
            .replace("ISO_8859_", "ISO-8859-")
            .replace("KOI8", "KOI8-");
    return FAMILIES.stream().anyMatch(encoding::startsWith) && Charset.isSupported(name)
        ? Charset.forName(name)
        : null;
  }
}
