package dev.readproof.catalog;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.readproof.error.Refusal;
import dev.readproof.json.Json;
import dev.readproof.sql.Encodings;
import dev.readproof.text.Resources;
import java.nio.charset.Charset;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * PostgreSQL stores bytes that it then refuses to send as UTF-8, such as Latin-1 in SQL_ASCII or
 * 0x98 in WIN1251, and one of them fails a whole answer. Such an answer is fetched again as bytes,
 * and each bad one becomes U+FFFD. Every other answer keeps PostgreSQL's own conversion.
 */
public record BadByteReplacement(CatalogSource source) implements CatalogSource {
  private static final String NOT_IN_REPERTOIRE = "22021";
  private static final String UNTRANSLATABLE = "22P05";

  /** What stands for a bad byte. */
  public static final String MARK = "\uFFFD";

  @Override
  public String read(String sql, List<@Nullable String> params) {
    try {
      return source.read(sql, params);
    } catch (Refusal refusal) {
      String sqlstate = refusal.sqlstate();
      if (!NOT_IN_REPERTOIRE.equals(sqlstate) && !UNTRANSLATABLE.equals(sqlstate)) {
        throw refusal;
      }
      String asBytes = Resources.read(getClass(), "as-bytes.sql").replace("/* query */", sql);
      List<String> answer = Json.readList(String.class, source.read(asBytes, params));
      return new String(HexFormat.of().parseHex(answer.get(1)), charset(answer.get(0)));
    }
  }

  /** Java's counterpart of a server encoding. Without one, only ASCII is shown. */
  private static Charset charset(String encoding) {
    // SQL_ASCII holds whatever was sent, and PostgreSQL too takes that for the client's UTF-8.
    if (encoding.equals("SQL_ASCII")) {
      return UTF_8;
    }
    return Objects.requireNonNullElse(Encodings.charset(encoding), US_ASCII);
  }
}
