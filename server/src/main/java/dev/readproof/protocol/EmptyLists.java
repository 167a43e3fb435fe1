package dev.readproof.protocol;

import io.modelcontextprotocol.modern.McpSchema;
import io.modelcontextprotocol.modern.server.McpAsyncResponse;
import io.modelcontextprotocol.modern.server.McpFeature;
import io.modelcontextprotocol.modern.server.McpRequestContext;
import java.util.List;
import java.util.Map;
import java.util.Set;
import reactor.core.publisher.Mono;

/** Some clients list resources and prompts though none are announced, and take an error badly. */
final class EmptyLists implements McpFeature {
  private static final Map<String, String> MEMBER_BY_METHOD =
      Map.of(
          "resources/list", "resources",
          "resources/templates/list", "resourceTemplates",
          "prompts/list", "prompts");

  @Override
  public Set<String> methods() {
    return MEMBER_BY_METHOD.keySet();
  }

  @Override
  public void capabilities(McpSchema.ServerCapabilities.Builder capabilities) {}

  @Override
  public Mono<McpAsyncResponse<ToolsFeature.Result>> handle(
      McpRequestContext context, Object params) {
    return Mono.just(ToolsFeature.list(MEMBER_BY_METHOD.get(context.method()), List.of()));
  }
}
