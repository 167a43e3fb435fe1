package dev.readproof.protocol.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.readproof.text.Sha256;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.jetty.http.HttpStatus;

/** Bearer tokens that the operator chose. Only their hashes are kept and compared. */
public final class FixedTokens implements Authenticator {
  private static final int MIN_TOKEN_LENGTH = 16;

  private final Map<String, String> subjectsByHash = new HashMap<>();

  /** Reads lines of {@code TOKEN} or {@code SUBJECT TOKEN}; {@code source} is named in errors. */
  public FixedTokens(String text, String source) {
    List<String> lines = text.replace("\uFEFF", "").lines().map(String::strip).toList();
    for (int i = 0; i < lines.size(); i++) {
      if (!lines.get(i).isEmpty() && !lines.get(i).startsWith("#")) {
        add(lines.get(i).split("\\s+", -1), source + ", line " + (i + 1));
      }
    }
    if (subjectsByHash.isEmpty()) {
      throw new IllegalArgumentException(source + " holds no token.");
    }
  }

  private void add(String[] words, String place) {
    String token = words[words.length - 1];
    if (words.length > 2 || token.length() < MIN_TOKEN_LENGTH || !token.matches("[\\w.~+/-]+=*")) {
      throw new IllegalArgumentException(
          place
              + ": expected TOKEN or SUBJECT TOKEN, with a token of at least "
              + MIN_TOKEN_LENGTH
              + " letters, digits or -._~+/. Make one with: openssl rand -hex 32");
    }
    if (subjectsByHash.put(hash(token), words.length == 2 ? words[0] : "token") != null) {
      throw new IllegalArgumentException(place + ": this token is listed twice.");
    }
  }

  @Override
  public String subject(String token) {
    String subject = subjectsByHash.get(hash(token));
    if (subject == null) {
      throw new Rejection(HttpStatus.UNAUTHORIZED_401, "The bearer token is not known.");
    }
    return subject;
  }

  private static String hash(String token) {
    return Sha256.hex(token.getBytes(UTF_8));
  }
}
