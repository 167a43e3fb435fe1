package dev.readproof.protocol.http;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JOSEObjectType;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.KeySourceException;
import com.nimbusds.jose.jwk.source.JWKSourceBuilder;
import com.nimbusds.jose.jwk.source.RateLimitReachedException;
import com.nimbusds.jose.proc.BadJOSEException;
import com.nimbusds.jose.proc.DefaultJOSEObjectTypeVerifier;
import com.nimbusds.jose.proc.JWSVerificationKeySelector;
import com.nimbusds.jose.proc.SecurityContext;
import com.nimbusds.jose.util.DefaultResourceRetriever;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.proc.DefaultJWTClaimsVerifier;
import com.nimbusds.jwt.proc.DefaultJWTProcessor;
import dev.readproof.connection.Loopback;
import dev.readproof.json.Json;
import dev.readproof.policy.Callers;
import dev.readproof.service.Identity;
import java.net.MalformedURLException;
import java.net.URI;
import java.text.ParseException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.eclipse.jetty.http.HttpStatus;
import org.jspecify.annotations.Nullable;

/**
 * OAuth access tokens: JWTs that one issuer signed for this server, with a key that it publishes.
 */
public final class OauthTokens implements Authenticator {
  static final String METADATA_PATH = "/.well-known/oauth-protected-resource";

  private static final int FETCH_MILLIS = 3_000;
  private static final int MAX_KEY_BYTES = 1 << 20;

  /** A token with an unknown key makes us fetch the keys again, but no more often than this. */
  private static final long REFETCH_MILLIS = 5_000;

  private final DefaultJWTProcessor<SecurityContext> processor = new DefaultJWTProcessor<>();
  private final String issuer;
  private final URI resource;
  private final Callers callers;

  /** Accepts tokens for {@code audience}; {@code resource} is the URL at which clients reach us. */
  public OauthTokens(String issuer, URI keys, String audience, URI resource, Callers callers)
      throws MalformedURLException {
    if (!"https".equals(keys.getScheme()) && !Loopback.isLoopback(keys.getHost())) {
      throw new IllegalArgumentException("--oauth-jwks must be an https URL.");
    }
    this.issuer = issuer;
    this.resource = resource;
    this.callers = callers;
    processor.setJWSTypeVerifier(
        new DefaultJOSEObjectTypeVerifier<>(
            JOSEObjectType.JWT,
            new JOSEObjectType("at+jwt"),
            new JOSEObjectType("application/at+jwt"),
            null));
    // Public-key algorithms only: with HMAC, a published key could sign.
    processor.setJWSKeySelector(
        new JWSVerificationKeySelector<>(
            JWSAlgorithm.Family.SIGNATURE,
            JWKSourceBuilder.<SecurityContext>create(
                    keys.toURL(),
                    new DefaultResourceRetriever(FETCH_MILLIS, FETCH_MILLIS, MAX_KEY_BYTES))
                .rateLimited(REFETCH_MILLIS)
                .build()));
    processor.setJWTClaimsSetVerifier(
        new DefaultJWTClaimsVerifier<>(
            audience, new JWTClaimsSet.Builder().issuer(issuer).build(), Set.of("sub", "exp")));
  }

  @Override
  public Identity identify(String token) {
    try {
      JWTClaimsSet claims = processor.process(token, null);
      // The verifier counts a claim whose value is null as present.
      if (claims.getSubject() == null || claims.getExpirationTime() == null) {
        throw new BadJOSEException("sub and exp need a value");
      }
      return new Identity(claims.getSubject(), groups(claims), tenant(claims));
    } catch (RateLimitReachedException e) {
      throw new Rejection(HttpStatus.UNAUTHORIZED_401, "The token's signing key is not known.");
    } catch (KeySourceException e) {
      throw new Rejection(
          HttpStatus.SERVICE_UNAVAILABLE_503, "The issuer's keys could not be fetched.");
    } catch (BadJOSEException e) {
      throw new Rejection(HttpStatus.UNAUTHORIZED_401, "The token is refused: " + e.getMessage());
    } catch (ParseException | JOSEException e) {
      throw new Rejection(HttpStatus.UNAUTHORIZED_401, "The token is not a signed JWT.");
    }
  }

  private List<String> groups(JWTClaimsSet claims) {
    Object value = claim(claims, callers.groupsClaim());
    Stream<?> entries = value instanceof List<?> list ? list.stream() : Stream.ofNullable(value);
    return entries.filter(String.class::isInstance).map(String.class::cast).toList();
  }

  /** Only one text or whole number is a tenant: a list or a fraction could mean another's. */
  private @Nullable String tenant(JWTClaimsSet claims) {
    String name = callers.tenantClaim();
    Object value = name == null ? null : claim(claims, name);
    return value instanceof Long || (value instanceof String text && !text.isBlank())
        ? value.toString()
        : null;
  }

  /** A name may be a URL with dots in it, or else a path such as {@code realm_access.roles}. */
  private static @Nullable Object claim(JWTClaimsSet claims, String name) {
    Object value = claims.getClaim(name);
    if (value == null) {
      value = claims.getClaims();
      for (String key : name.split("\\.", -1)) {
        value = value instanceof Map<?, ?> members ? members.get(key) : null;
      }
    }
    return value;
  }

  @Override
  public String challenge() {
    URI metadata = resource.resolve(METADATA_PATH + resource.getRawPath());
    return "Bearer resource_metadata=\"" + metadata + "\"";
  }

  @Override
  public Map<String, Object> resourceMetadata() {
    return Json.object(
        "resource", resource.toString(),
        "authorization_servers", List.of(issuer),
        "bearer_methods_supported", List.of("header"));
  }
}
