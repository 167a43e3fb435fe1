package dev.readproof.protocol;

import static org.assertj.core.api.Assertions.assertThat;

import dev.readproof.json.Json;
import io.modelcontextprotocol.json.TypeRef;
import io.modelcontextprotocol.modern.McpSchema;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Each conversion that the SDK asks of its mapper. */
class SdkJsonTest {
  private static final TypeRef<Map<String, Object>> MEMBERS = new TypeRef<>() {};

  private final SdkJson mapper = new SdkJson();

  @Test
  void readsAClientsNameAndVersionWhateverElseItSends() {
    Map<String, Object> sent = Map.of("name", "editor", "version", 2, "icons", List.of());
    assertThat(mapper.convertValue(sent, McpSchema.Implementation.class))
        .isEqualTo(new McpSchema.Implementation("editor", null, "2", null, null, null));
    assertThat(mapper.convertValue(Map.of(), McpSchema.Implementation.class).name()).isEmpty();
  }

  @Test
  void ignoresWhatAClientCanDo() {
    assertThat(
            mapper.convertValue(Map.of("sampling", Map.of()), McpSchema.ClientCapabilities.class))
        .isEqualTo(new McpSchema.ClientCapabilities(null, null, null, null, null));
  }

  @Test
  void spellsACacheScopeAsTheProtocolDoes() {
    assertThat(mapper.convertValue(McpSchema.CacheScope.PRIVATE, String.class))
        .isEqualTo("private");
  }

  @Test
  void passesOurOwnResultOnAsItIs() {
    ToolsFeature.Result result = new ToolsFeature.Result(Json.object("isError", false));
    assertThat(mapper.convertValue(result, MEMBERS))
        .isEqualTo(Map.of("isError", false, "resultType", "complete"));
  }

  @Test
  void turnsARecordOfTheSdkIntoItsMembersWithoutTheNullOnes() {
    var server = new McpSchema.Implementation("readproof", null, "1", null, null, null);
    assertThat(mapper.convertValue(server, MEMBERS))
        .isEqualTo(Map.of("name", "readproof", "version", "1"));
  }

  @Test
  void readsWhatItWrites() {
    Map<String, Object> members = Map.of("text", "é\n", "rows", List.of(1, 2));
    assertThat(mapper.readValue(mapper.writeValueAsBytes(members), MEMBERS)).isEqualTo(members);
    assertThat(mapper.readValue(mapper.writeValueAsString(members), MEMBERS)).isEqualTo(members);
  }
}
