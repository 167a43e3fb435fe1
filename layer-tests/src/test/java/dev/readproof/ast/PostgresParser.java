package dev.readproof.ast;

import static org.assertj.core.api.Assertions.assertThat;

import dev.readproof.support.Peers;
import dev.readproof.support.TestServer;
import dev.readproof.text.Resources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** PostgreSQL's own parser, as npm's {@code libpg-query} packs it. */
final class PostgresParser {
  record Name(String schema, String name, Integer arguments) {}

  /** What the parser found in a text. {@code rules} are those of the AST layer that it breaks. */
  record Tree(
      boolean valid,
      List<String> rules,
      List<Name> calls,
      List<Name> relations,
      List<String> functionAliases) {}

  private PostgresParser() {}

  static List<Tree> parse(List<String> texts, Path scratch)
      throws IOException, InterruptedException {
    Path input = scratch.resolve("texts.jsonl");
    Path output = scratch.resolve("trees.jsonl");
    Files.write(input, texts.stream().map(TestServer.JSON::writeValueAsString).toList());
    String script = Resources.read(PostgresParser.class, "postgres-parser.cjs");
    Process node =
        new ProcessBuilder(Peers.folder().resolve("node/bin/node").toString(), "-e", script)
            .directory(Peers.folder().toFile())
            .redirectInput(input.toFile())
            .redirectOutput(output.toFile())
            .start();
    String errors = String.join("\n", node.errorReader().lines().toList());
    assertThat(node.waitFor()).as(errors).isZero();
    List<String> lines = Files.readAllLines(output);
    assertThat(lines).hasSameSizeAs(texts);
    return lines.stream().map(line -> TestServer.JSON.readValue(line, Tree.class)).toList();
  }
}
