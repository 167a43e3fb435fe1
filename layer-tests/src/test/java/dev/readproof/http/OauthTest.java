package dev.readproof.http;

import static dev.readproof.support.StandInIssuer.ISSUER;
import static dev.readproof.support.StandInIssuer.RESOURCE;
import static dev.readproof.support.StandInIssuer.claims;
import static dev.readproof.support.StandInIssuer.key;
import static dev.readproof.support.StandInIssuer.signed;
import static dev.readproof.support.TestServer.JSON;
import static org.assertj.core.api.Assertions.assertThat;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.MACSigner;
import com.nimbusds.jwt.PlainJWT;
import com.nimbusds.jwt.SignedJWT;
import dev.readproof.support.HttpServer;
import dev.readproof.support.StandInIssuer;
import dev.readproof.support.TestDatabase;
import java.net.http.HttpResponse;
import java.time.Instant;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class OauthTest {
  private static StandInIssuer issuer;
  private static HttpServer server;

  @BeforeAll
  static void start() throws Exception {
    issuer = new StandInIssuer();
    server =
        HttpServer.serve(
            TestDatabase.create("").readerUrl(), issuer.options().toArray(String[]::new));
  }

  @AfterAll
  static void stop() {
    server.close();
    issuer.close();
  }

  @Test
  void acceptsOnlyAGoodToken() throws JOSEException {
    assertThat(status(signed(claims(), issuer.published))).isEqualTo(200);

    SignedJWT byPublicKey = new SignedJWT(new JWSHeader(JWSAlgorithm.HS256), claims().build());
    byPublicKey.sign(new MACSigner(issuer.published.toPublicKey().getEncoded()));
    assertThat(
            new String[] {
              signed(claims().issuer("https://other.example.test"), issuer.published),
              signed(claims().audience("https://other.example.test/mcp"), issuer.published),
              signed(claims().claim("exp", Instant.now().getEpochSecond() - 600), issuer.published),
              signed(claims().claim("nbf", Instant.now().getEpochSecond() + 600), issuer.published),
              signed(claims().claim("exp", null), issuer.published),
              signed(claims().subject(null), issuer.published),
              signed(claims(), key(issuer.published.getKeyID())),
              new PlainJWT(claims().build()).serialize(),
              byPublicKey.serialize(),
              HttpServer.TOKEN
            })
        .allSatisfy(token -> assertThat(status(token)).isEqualTo(401));
  }

  @Test
  void followsTheIssuerToANewKey() throws Exception {
    String old = signed(claims(), issuer.published);
    assertThat(status(old)).isEqualTo(200);
    issuer.published = key("second");
    String fresh = signed(claims(), issuer.published);
    // Fetches of the keys are spaced out.
    for (int tries = 0; status(fresh) != 200 && tries < 20; tries++) {
      Thread.sleep(1_000);
    }
    assertThat(status(fresh)).isEqualTo(200);
    assertThat(status(old)).isEqualTo(401);
  }

  @Test
  void tellsAClientWhereToGetAToken() {
    String path = "/.well-known/oauth-protected-resource/mcp";
    HttpResponse<String> refusal = server.get("/mcp");
    assertThat(refusal.headers().firstValue("WWW-Authenticate"))
        .hasValue("Bearer resource_metadata=\"https://db.example.test" + path + "\"");
    JsonNode metadata = JSON.readTree(server.get(path).body());
    assertThat(metadata.get("resource").asString()).isEqualTo(RESOURCE);
    assertThat(metadata.at("/authorization_servers/0").asString()).isEqualTo(ISSUER);
  }

  private static int status(String token) {
    return HttpServer.send(server.post(token, HttpServer.select("SELECT 1"))).statusCode();
  }
}
