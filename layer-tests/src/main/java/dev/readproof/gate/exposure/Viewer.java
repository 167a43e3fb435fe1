package dev.readproof.gate.exposure;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.readproof.gate.client.Answer;
import dev.readproof.gate.client.McpClient;
import dev.readproof.gate.proof.TeamDatabase;
import dev.readproof.gate.run.Setup;
import dev.readproof.privileges.visibility.ResolvedPolicy;
import java.io.IOException;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * The shipped server as one login, or as a role that the login can become. It is not given the
 * policy, since its refusal of a login that breaks the policy would hide the route.
 */
final class Viewer implements AutoCloseable {
  static final List<String> LAYERS = List.of("ast", "transaction", "role");

  private static final String DIGEST = PlantedData.sql("digest.sql");

  private final ResolvedPolicy policy;
  private final String role;
  private final List<Route> routes;
  private final String password;
  private final McpClient client;
  private int calls;

  Viewer(
      Setup setup,
      TeamDatabase database,
      ResolvedPolicy policy,
      String role,
      List<Route> routes,
      List<String> options) {
    this.policy = policy;
    this.role = role;
    this.routes = routes;
    password = database.password();
    String url = database.url(login());
    if (!isLogin()) {
      String option = "-c role=" + role.replaceAll("[\\\\\\s]", "\\\\$0");
      url += "?options=" + URLEncoder.encode(option, UTF_8).replace("+", "%20");
    }
    // The role layer hides nothing. It only declines a login whole, and then no route would show.
    List<String> all = new ArrayList<>(options);
    all.addAll(List.of("--tools", ToolSweep.ALL_TOOLS, "--timeout=15s", "--max-bytes=4000000"));
    client = setup.server(List.of("ast", "transaction"), url, all.toArray(String[]::new));
  }

  /** A server that read nothing, or read as someone else, would seem to hide everything. */
  void requireServed(String token) {
    String sql = "SELECT pg_catalog.current_setting('readproof.token') WHERE current_user = $1";
    Answer answer = select(sql, List.of(role));
    if (!answer.text().contains(token)) {
      throw new IllegalStateException(
          "The server serves no read to %s. %s".formatted(name(), answer.received()));
    }
  }

  /** PostgreSQL sums up the rows, so that no limit on a reply can hide one. */
  Reading read(Route route) {
    String query = route.sql().replaceFirst(";\\s*$", "");
    Answer digest = select(DIGEST.formatted(Marks.PATTERN, query), route.params());
    if (digest.status() == Answer.Status.RESULT) {
      JsonNode value = JsonMapper.shared().readTree(digest.text()).at("/rows/0/0");
      if (value.isObject() || value.isNull()) {
        return Reading.ofDigest(value);
      }
    }
    // It may be the wrapping that failed, and not the query that an agent would send.
    return Reading.ofReply(select(route.sql(), route.params()));
  }

  Answer select(String sql, List<? extends @Nullable String> params) {
    return call("run_select", Map.of("sql", sql, "params", params));
  }

  Answer call(String tool, Map<String, Object> arguments) {
    calls++;
    return client.call(tool, arguments).without(password);
  }

  Map<String, JsonNode> tools() throws IOException {
    return client.toolInputs();
  }

  List<Route> routes() {
    return routes;
  }

  ResolvedPolicy policy() {
    return policy;
  }

  String role() {
    return role;
  }

  String login() {
    return policy.written().role();
  }

  boolean isLogin() {
    return role.equals(login());
  }

  String name() {
    return isLogin() ? role : login() + ", once it has become " + role + ",";
  }

  int calls() {
    return calls;
  }

  @Override
  public void close() {
    client.close();
  }
}
