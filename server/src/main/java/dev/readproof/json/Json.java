package dev.readproof.json;

import java.io.InputStream;
import java.io.OutputStream;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.util.JsonRecyclerPools;
import tools.jackson.jr.ob.JSON;

/**
 * JSON as maps, lists and public records. Jackson Jr. does the work, because it starts in a
 * fraction of Databind's time. Decimals keep every digit, and null members are not written.
 */
public final class Json {
  private static final JSON JR =
      JSON.builder(
              JsonFactory.builder()
                  // Jackson Jr. does not give every buffer back to the shared pool.
                  .recyclerPool(JsonRecyclerPools.threadLocalPool())
                  .disable(
                      StreamWriteFeature.AUTO_CLOSE_TARGET,
                      StreamWriteFeature.FLUSH_PASSED_TO_STREAM)
                  .streamReadConstraints(
                      StreamReadConstraints.builder().maxNumberLength(150_000).build())
                  .build())
          .enable(
              JSON.Feature.USE_BIG_DECIMAL_FOR_FLOATS,
              JSON.Feature.USE_FIELD_MATCHING_GETTERS,
              JSON.Feature.WRITE_RECORD_FIELDS_IN_DECLARATION_ORDER)
          .disable(JSON.Feature.USE_DEFERRED_MAPS)
          .build();

  private Json() {}

  public static String write(@Nullable Object value) {
    return JR.asString(value);
  }

  public static byte[] writeUtf8(Object value) {
    return JR.asBytes(value);
  }

  public static String writePretty(Object value) {
    return JR.with(JSON.Feature.PRETTY_PRINT_OUTPUT).asString(value);
  }

  /** Writes UTF-8 piece by piece, for results too large to build first. Leaves {@code out} open. */
  public static JsonGenerator generator(OutputStream out) {
    return JR.createGenerator(out);
  }

  /** Reads UTF-8 piece by piece, for input too large to hold. */
  public static JsonParser parser(InputStream in) {
    return JR.createParser(in);
  }

  public static @Nullable Object readUtf8(byte[] text) {
    return JR.anyFrom(text);
  }

  /** Reads any value, as maps, lists, strings, numbers and booleans. */
  public static @Nullable Object read(String text) {
    return JR.anyFrom(text);
  }

  public static <T> T read(Class<T> type, String text) {
    return JR.beanFrom(type, text);
  }

  public static Map<String, Object> readObject(String text) {
    return JR.mapFrom(text);
  }

  public static <T> List<T> readList(Class<T> type, String text) {
    return JR.listOfFrom(type, text);
  }

  /** A mutable, ordered object from names and values in turn. Null values are left out. */
  public static Map<String, Object> object(@Nullable Object... namesAndValues) {
    Map<String, Object> object = new LinkedHashMap<>();
    for (int i = 0; i < namesAndValues.length; i += 2) {
      Object value = namesAndValues[i + 1];
      if (value != null) {
        object.put(String.valueOf(namesAndValues[i]), value);
      }
    }
    return object;
  }
}
