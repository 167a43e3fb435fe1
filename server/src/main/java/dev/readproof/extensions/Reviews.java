package dev.readproof.extensions;

import dev.readproof.text.Resources;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What the functions of known extensions do, as found by reading their sources. The catalog cannot
 * say: it holds no body for a function in C, and takes the author's word for its volatility.
 *
 * <p>An extension is named as in {@code pg_extension}, or by the base name of its library.
 */
public final class Reviews {
  /** Names come from a user's catalog, so only plain ones may become part of a path. */
  private static final Pattern PLAIN_NAME = Pattern.compile("[a-z0-9_-]+");

  /** As in {@code postgis-3} and {@code timescaledb-2.19.3}. */
  private static final Pattern VERSION = Pattern.compile("-\\d[\\d.]*\\z");

  private static final Map<String, String> EXTENSION_OF_LIBRARY =
      Map.of("_int", "intarray", "libpgrouting", "pgrouting", "pgxml", "xml2");

  private static final Map<String, Optional<Review>> LOADED = new ConcurrentHashMap<>();

  private Reviews() {}

  public static boolean isReviewed(String extension) {
    return find(extension).isPresent();
  }

  /**
   * Null if no review has seen the function.
   *
   * @param argumentCount {@code pg_proc.pronargs}
   * @param symbol {@code pg_proc.prosrc} for a function in C, and otherwise null
   */
  public static @Nullable Conduct conduct(
      String extension, String name, int argumentCount, @Nullable String symbol) {
    return find(extension).map(review -> review.conduct(name, argumentCount, symbol)).orElse(null);
  }

  private static Optional<Review> find(String extension) {
    return LOADED.computeIfAbsent(extension, Reviews::load);
  }

  private static Optional<Review> load(String extension) {
    String unversioned = VERSION.matcher(extension).replaceFirst("");
    String name = EXTENSION_OF_LIBRARY.getOrDefault(unversioned, unversioned);
    String file = name + ".txt";
    return PLAIN_NAME.matcher(name).matches() && Reviews.class.getResource(file) != null
        ? Optional.of(new Review(Resources.read(Reviews.class, file)))
        : Optional.empty();
  }
}
