package dev.readproof.ast;

import dev.readproof.support.Launcher;
import dev.readproof.support.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The collections of other people's reads, which lie beside the repository. */
final class Corpus {
  private Corpus() {}

  static List<String> queries(String name) throws IOException {
    Path file = Launcher.HOME.resolveSibling("shared").resolve("reads/" + name + ".jsonl");
    return Files.readAllLines(file).stream()
        .map(line -> TestServer.JSON.readTree(line).get("sql").asString())
        .toList();
  }
}
