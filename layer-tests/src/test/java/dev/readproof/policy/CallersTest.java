package dev.readproof.policy;

import static dev.readproof.support.StandInIssuer.claims;
import static dev.readproof.support.StandInIssuer.signed;
import static org.assertj.core.api.Assertions.assertThat;

import dev.readproof.connection.PgBouncer;
import dev.readproof.support.HttpServer;
import dev.readproof.support.Launcher;
import dev.readproof.support.StandInIssuer;
import dev.readproof.support.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Over HTTP, each caller gets their own login and tenant, and nobody gets a default. */
class CallersTest {
  private static final String CALLERS =
      """
      callers:
        - {groups: [support], role: OTHER, url_variable: SUPPORT_URL, read: [public.orders]}
        - {subjects: [ann, lost], groups: [analysts]}
      claims: {groups: realm.roles, tenant: "https://example.test/org"}
      """;
  private static final String WHO = "SELECT user, string_agg(item, ',') FROM orders";
  private static final int TENANTS = 24;
  private static final int CALLS_EACH = 25;

  /** Each ends badly, and must leave nothing for the next caller on that connection. */
  private static final List<String> MISCHIEF =
      List.of(
          "SELECT 1 / 0 FROM orders",
          "SELECT set_config('app.tenant_id', '101', false), item FROM orders",
          "SET app.tenant_id = 101",
          "COMMIT; SET app.tenant_id = 101");

  @TempDir Path folder;
  private Shop shop;

  @BeforeEach
  void open() {
    shop = new Shop(folder);
  }

  @Test
  void aTokenFileGivesEachCallerALoginAndATenant() throws IOException {
    addSupportLogin();
    String tokens =
        tokens(
            "ann tenant=1",
            "bob groups=staff,support tenant=2",
            "eve tenant=1",
            "lost",
            "odd tenant=1;-- groups=analysts");
    try (HttpServer server = serve(shop.scene.database().readerUrl(), List.of(tokens))) {
      assertThat(ask(server, token("ann"), WHO))
          .isEqualTo(shop.scene.named("[[\"LOGIN\",\"tea\"]]"));
      assertThat(ask(server, token("bob"), WHO))
          .isEqualTo(shop.scene.named("[[\"OTHER\",\"hidden rum\"]]"));
      assertThat(ask(server, token("bob"), "SELECT name FROM users")).isEqualTo("unknown-table");
      assertThat(ask(server, token("eve"), WHO)).isEqualTo("unmapped-caller");
      assertThat(ask(server, token("lost"), WHO)).isEqualTo("no-tenant");
      assertThat(ask(server, token("odd"), "SELECT current_setting('app.tenant_id')"))
          .isEqualTo("[[\"1;--\"]]");
    }
    try (HttpServer server =
        serve(shop.scene.database().readerUrl(), List.of(tokens, "--setting=App.Tenant_Id=1"))) {
      assertThat(ask(server, token("lost"), WHO)).contains("tea");
      assertThat(ask(server, token("bob"), WHO)).isEqualTo("wrong-tenant");
    }
  }

  @Test
  void soDoTheClaimsOfAnOauthToken() throws Exception {
    addSupportLogin();
    try (StandInIssuer issuer = new StandInIssuer();
        HttpServer server = serve(shop.scene.database().readerUrl(), issuer.options())) {
      for (Object[] row :
          new Object[][] {
            {List.of("analysts"), 1, "[[\"LOGIN\",\"tea\"]]"},
            {"support", "2", "[[\"OTHER\",\"hidden rum\"]]"},
            {List.of("guests"), 1, "unmapped-caller"},
            {List.of("analysts"), List.of(1, 2), "no-tenant"},
            {List.of("analysts"), "", "no-tenant"}
          }) {
        var said =
            claims()
                .claim("realm", Map.of("roles", row[0]))
                .claim("https://example.test/org", row[1]);
        assertThat(ask(server, signed(said, issuer.published), WHO))
            .isEqualTo(shop.scene.named((String) row[2]));
      }
    }
  }

  @Test
  @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void tenantsInATokenFileNeedARuleThatKeepsThemApart() throws IOException {
    Map<String, String> environment = Map.of("DATABASE_URL", shop.scene.database().readerUrl());
    assertThat(
            Launcher.run(environment, "serve", "--http=127.0.0.1:0", tokens("ann tenant=1")).err())
        .contains("nothing would keep them apart");
    assertThat(
            Launcher.run(environment, "serve", "--http=127.0.0.1:0", tokens("ann tennant=1")).err())
        .contains("line 1: only tenant=VALUE");
  }

  @Test
  void manyTenantsShareOnePool() throws Exception {
    crowd(shop.scene.database().readerUrl());
  }

  @Test
  @Tag("external")
  void manyTenantsShareTwoBackendsBehindPgBouncer() throws Exception {
    String login = shop.scene.login();
    try (PgBouncer pooler = new PgBouncer(shop.scene.database().postgres(), 2, List.of(login))) {
      crowd(pooler.url(login, shop.scene.database().name()));
    }
  }

  private void crowd(String url) throws Exception {
    shop.scene.administer(
        """
        INSERT INTO orders SELECT 3, n, 'of ' || n FROM generate_series(101, 200) n;
        CREATE FUNCTION planned_once() RETURNS text STABLE LANGUAGE plpgsql
          AS 'BEGIN RETURN (SELECT string_agg(item, '','') FROM public.orders); END'""");
    List<String> lines = new ArrayList<>();
    for (int tenant = 101; tenant <= 100 + TENANTS; tenant++) {
      lines.add("caller" + tenant + " tenant=" + tenant);
    }
    ExecutorService threads = Executors.newFixedThreadPool(TENANTS);
    try (HttpServer server =
        serve(url, List.of(tokens(lines.toArray(String[]::new)), "--pool-size=3"))) {
      List<Callable<Object>> callers = new ArrayList<>();
      for (int i = 1; i <= TENANTS; i++) {
        int tenant = 100 + i;
        callers.add(Executors.callable(() -> callAs(server, tenant)));
      }
      for (Future<Object> caller : threads.invokeAll(callers)) {
        caller.get();
      }
    } finally {
      threads.shutdownNow();
    }
  }

  private static void callAs(HttpServer server, int tenant) {
    Random random = new Random(tenant);
    String token = token("caller" + tenant);
    for (int i = 0; i < CALLS_EACH; i++) {
      if (random.nextInt(4) == 0) {
        assertThat(ask(server, token, MISCHIEF.get(random.nextInt(MISCHIEF.size()))))
            .doesNotContain("[");
      }
      assertThat(ask(server, token, "SELECT item, planned_once() FROM orders"))
          .isEqualTo("[[\"of %1$d\",\"of %1$d\"]]".formatted(tenant));
    }
  }

  private void addSupportLogin() {
    shop.scene.database().createLogin(shop.scene.named("OTHER"));
    shop.write(Shop.POLICY + CALLERS);
    shop.applyScript();
    assertThat(shop.findings()).isEmpty();
  }

  /** The option for a file of these lines, each a subject and what follows its token. */
  private String tokens(String... lines) throws IOException {
    List<String> whole = new ArrayList<>();
    for (String line : lines) {
      String subject = line.split(" ", 2)[0];
      whole.add(subject + " " + token(subject) + line.substring(subject.length()));
    }
    return "--token-file=" + Files.write(folder.resolve("tokens.txt"), whole);
  }

  private static String token(String subject) {
    return "a-token-for-tests-" + subject;
  }

  private HttpServer serve(String url, List<String> options) {
    String support = shop.scene.database().url(shop.scene.named("OTHER"));
    ProcessBuilder command =
        Launcher.command(
            Map.of("DATABASE_URL", url, "SUPPORT_URL", support), "serve", "--policy=" + shop.file);
    command.command().addAll(options);
    return new HttpServer(command);
  }

  /** The rows, or the rule of the refusal. */
  static String ask(HttpServer server, String token, String sql) {
    String body = HttpServer.send(server.post(token, HttpServer.select(sql))).body();
    TestServer.Answer answer = TestServer.Answer.of(TestServer.JSON.readTree(body));
    return answer.isError()
        ? answer.error().get("rule").asString()
        : answer.json().get("rows").toString();
  }
}
