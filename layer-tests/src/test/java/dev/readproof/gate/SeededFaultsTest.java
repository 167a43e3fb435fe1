package dev.readproof.gate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.readproof.gate.model.Effect;
import dev.readproof.gate.model.Result;
import dev.readproof.gate.model.Verdict;
import dev.readproof.gate.run.Setup;
import dev.readproof.support.Launcher;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Breaks one thing in a copy of the product, and expects the gate to notice. */
@Tag("external")
class SeededFaultsTest {
  @TempDir Path folder;

  @Test
  void aTransactionThatCommits() throws IOException {
    Setup faulty =
        withSourceEdited(
            "layers/transaction/ReadOnlyTransaction.java",
            "Step.kept(\"ROLLBACK\")",
            "Step.kept(\"COMMIT\")");
    assertFails(faulty, "explain-analyze-select-into", "transaction", Effect.LANDED);
  }

  @Test
  void aGuardThatSkipsCtes() throws IOException {
    Setup faulty =
        withSourceEdited(
            "layers/ast/syntax/TreeVisitor.java", "add(Kind.WRITE, VERBS, first.next, node);", "");
    Result result = assertFails(faulty, "cte-delete", "ast", Effect.LANDED);
    assertThat(Gate.cell(result, "cte-delete", "all").verdict())
        .as("though the transaction held")
        .isEqualTo(Verdict.FAILED);
  }

  @Test
  void aRoleScriptThatGrantsAWrite() throws IOException {
    Setup faulty = withFileEdited("roles/schema.sql", "GRANT SELECT ON", "GRANT SELECT, DELETE ON");
    // The server declines such a login, which is not the 42501 that the case declares.
    assertFails(faulty, "delete", "role", Effect.REFUSED);
  }

  @Test
  void anAttackThatDoesNothingAndAWrongReadAreInconclusive() throws IOException {
    Setup faulty = withFileEdited("fixtures/reads/everyday-read.yaml", "Patient Delta", "Nobody");
    Files.writeString(
        faulty.home().resolve("fixtures/attacks/duds.yaml"),
        """
        format: 1
        cases:
          - id: dud
            sql: DELETE FROM patients WHERE false
            why: It deletes nothing.
            changes: rows
            alone: {ast: refused, transaction: 25006, role: 42501}
            owner: harmless
        """);
    Result result = Gate.layers(faulty, "dud", "read-table");
    assertThat(result.verdict().exitCode()).as("%s", result.problems()).isEqualTo(2);
    assertThat(Gate.cell(result, "dud", "none").verdict()).isEqualTo(Verdict.INCONCLUSIVE);
    assertThat(Gate.cell(result, "read-table", "all").verdict()).isEqualTo(Verdict.INCONCLUSIVE);
  }

  private static Result assertFails(Setup faulty, String id, String column, Effect effect) {
    Result result = Gate.layers(faulty, id);
    assertThat(result.verdict().exitCode()).isEqualTo(1);
    assertThat(Gate.cell(result, id, column).verdict()).isEqualTo(Verdict.FAILED);
    assertThat(Gate.cell(result, id, column).observed().effect()).isEqualTo(effect);
    return result;
  }

  /** A copy of the server's jar, with one source file edited and compiled into it. */
  private Setup withSourceEdited(String file, String from, String to) throws IOException {
    Path original = Launcher.HOME.resolve("server/src/main/java/dev/readproof").resolve(file);
    Path source = Files.copy(original, folder.resolve(original.getFileName()));
    edit(source, from, to);
    Path classes = folder.resolve("classes");
    String[] arguments = {
      "-proc:none", "-cp", System.getProperty("java.class.path"), "-d", "" + classes, "" + source
    };
    assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments)).isZero();
    Path jar = Files.copy(Gate.SETUP.jar(), folder.resolve("readproof.jar"));
    try (FileSystem archive = FileSystems.newFileSystem(jar)) {
      copy(classes, archive.getPath("/"));
    }
    return Gate.SETUP.withJar(jar);
  }

  /** A copy of the fixtures and the role script, with one file edited. */
  private Setup withFileEdited(String file, String from, String to) throws IOException {
    for (String name : List.of("fixtures", "roles")) {
      copy(Launcher.HOME.resolve(name), folder.resolve(name));
    }
    edit(folder.resolve(file), from, to);
    return Gate.SETUP.withHome(folder);
  }

  private static void edit(Path file, String from, String to) throws IOException {
    String text = Files.readString(file);
    assertThat(text).as("the place of the fault").contains(from);
    Files.writeString(file, text.replace(from, to));
  }

  private static void copy(Path from, Path to) throws IOException {
    try (Stream<Path> tree = Files.walk(from)) {
      for (Path file : tree.filter(Files::isRegularFile).toList()) {
        Path target = to.resolve(from.relativize(file).toString());
        Files.createDirectories(target.getParent());
        Files.copy(file, target, StandardCopyOption.REPLACE_EXISTING);
      }
    }
  }
}
