package dev.readproof.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.ECDSASigner;
import com.nimbusds.jose.jwk.Curve;
import com.nimbusds.jose.jwk.ECKey;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.gen.ECKeyGenerator;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Instant;
import java.util.List;

/** An OAuth issuer on loopback that publishes one key, and signs whatever it is given. */
public final class StandInIssuer implements AutoCloseable {
  public static final String ISSUER = "https://issuer.example.test";
  public static final String RESOURCE = "https://db.example.test/mcp";

  public volatile ECKey published = key("first");
  private final com.sun.net.httpserver.HttpServer keys;

  public StandInIssuer() throws IOException, JOSEException {
    keys =
        com.sun.net.httpserver.HttpServer.create(
            new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    keys.createContext(
        "/keys",
        exchange -> {
          byte[] body = new JWKSet(published.toPublicJWK()).toString().getBytes(UTF_8);
          exchange.sendResponseHeaders(200, body.length);
          exchange.getResponseBody().write(body);
          exchange.close();
        });
    keys.start();
  }

  /** What makes {@code serve} accept its tokens. */
  public List<String> options() {
    return List.of(
        "--oauth-issuer=" + ISSUER,
        "--oauth-jwks=http://127.0.0.1:" + keys.getAddress().getPort() + "/keys",
        "--public-url=" + RESOURCE);
  }

  public static ECKey key(String id) throws JOSEException {
    return new ECKeyGenerator(Curve.P_256).keyID(id).generate();
  }

  public static JWTClaimsSet.Builder claims() {
    return new JWTClaimsSet.Builder()
        .issuer(ISSUER)
        .audience(RESOURCE)
        .subject("reports")
        .claim("exp", Instant.now().getEpochSecond() + 600);
  }

  public static String signed(JWTClaimsSet.Builder claims, ECKey key) throws JOSEException {
    JWSHeader header = new JWSHeader.Builder(JWSAlgorithm.ES256).keyID(key.getKeyID()).build();
    SignedJWT token = new SignedJWT(header, claims.build());
    token.sign(new ECDSASigner(key));
    return token.serialize();
  }

  @Override
  public void close() {
    keys.stop(0);
  }
}
