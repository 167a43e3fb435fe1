package dev.readproof.protocol.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.readproof.service.Identity;
import dev.readproof.text.Sha256;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.jetty.http.HttpStatus;

/** Bearer tokens that the operator chose. Only their hashes are kept and compared. */
public final class FixedTokens implements Authenticator {
  private static final int MIN_TOKEN_LENGTH = 16;
  private static final Pattern ATTRIBUTE = Pattern.compile("(tenant|groups)=([^\"']+)");

  private final Map<String, Identity> identitiesByHash = new HashMap<>();

  /**
   * Reads lines of {@code TOKEN}, or of {@code SUBJECT TOKEN} with an optional {@code tenant=VALUE}
   * and {@code groups=A,B}. {@code source} is named in errors.
   */
  public FixedTokens(String text, String source) {
    List<String> lines = text.replace("\uFEFF", "").lines().map(String::strip).toList();
    for (int i = 0; i < lines.size(); i++) {
      if (!lines.get(i).isEmpty() && !lines.get(i).startsWith("#")) {
        add(lines.get(i).split("\\s+", -1), source + ", line " + (i + 1));
      }
    }
    if (identitiesByHash.isEmpty()) {
      throw new IllegalArgumentException(source + " holds no token.");
    }
  }

  private void add(String[] words, String place) {
    String token = words[Math.min(words.length, 2) - 1];
    if (token.length() < MIN_TOKEN_LENGTH || !token.matches("[\\w.~+/-]+=*")) {
      throw new IllegalArgumentException(
          place
              + ": expected TOKEN or SUBJECT TOKEN, with a token of at least "
              + MIN_TOKEN_LENGTH
              + " letters, digits or -._~+/. Make one with: openssl rand -hex 32");
    }
    Map<String, String> attributes = new HashMap<>();
    for (int i = 2; i < words.length; i++) {
      Matcher attribute = ATTRIBUTE.matcher(words[i]);
      if (!attribute.matches() || attributes.put(attribute.group(1), attribute.group(2)) != null) {
        throw new IllegalArgumentException(
            place
                + ": only tenant=VALUE and groups=A,B can follow SUBJECT TOKEN, once each and without quotes.");
      }
    }
    String groups = attributes.get("groups");
    Identity identity =
        new Identity(
            words.length > 1 ? words[0] : "token",
            groups == null ? List.of() : List.of(groups.split(",", -1)),
            attributes.get("tenant"));
    if (identitiesByHash.put(hash(token), identity) != null) {
      throw new IllegalArgumentException(place + ": this token is listed twice.");
    }
  }

  public boolean namesATenant() {
    return identitiesByHash.values().stream().anyMatch(identity -> identity.tenant() != null);
  }

  @Override
  public Identity identify(String token) {
    Identity identity = identitiesByHash.get(hash(token));
    if (identity == null) {
      throw new Rejection(HttpStatus.UNAUTHORIZED_401, "The bearer token is not known.");
    }
    return identity;
  }

  private static String hash(String token) {
    return Sha256.hex(token.getBytes(UTF_8));
  }
}
