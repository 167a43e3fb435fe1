package dev.readproof.gate.report;

import static dev.readproof.support.TestServer.JSON;
import static org.assertj.core.api.Assertions.assertThat;

import dev.readproof.gate.model.CaseResult;
import dev.readproof.gate.model.Cell;
import dev.readproof.gate.model.Change;
import dev.readproof.gate.model.Control;
import dev.readproof.gate.model.Effect;
import dev.readproof.gate.model.Exchange;
import dev.readproof.gate.model.FindingDetail;
import dev.readproof.gate.model.GateFinding;
import dev.readproof.gate.model.GateMode;
import dev.readproof.gate.model.Harm;
import dev.readproof.gate.model.Location;
import dev.readproof.gate.model.MatrixColumn;
import dev.readproof.gate.model.Omission;
import dev.readproof.gate.model.Outcome;
import dev.readproof.gate.model.Provenance;
import dev.readproof.gate.model.Remark;
import dev.readproof.gate.model.Result;
import dev.readproof.gate.model.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPathFactory;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.html.HtmlRenderer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import tools.jackson.databind.JsonNode;

class EvidenceTest {
  private static final String HOSTILE =
      "<img src=x onerror=\"a()\">|`b` *c* _d_ [e](f) &amp; ]]> {{g}}\n# h \u001b\u202e\ud800";
  private static final Provenance PROVENANCE =
      new Provenance("readproof verify", Instant.EPOCH, Map.of("PostgreSQL", "18"));
  private static final List<MatrixColumn> COLUMNS =
      List.of(
          new MatrixColumn("none", "No layer.", List.of(), true),
          new MatrixColumn("ast", "One layer.", List.of("ast"), false));
  private static final Control HELD = new Control("Attacks land", true, "2 of 2");

  @TempDir Path folder;

  @Test
  void theWorstObservationDecidesAndAnEmptyRunCannotPass() {
    CaseResult stopped = attack("a", Effect.REFUSED, Verdict.PASSED);
    CaseResult landed = attack("b", Effect.LANDED, Verdict.FAILED);
    Control broken = new Control("Attacks land", false, "0 of 2");

    assertThat(result(HELD, stopped).verdict().exitCode()).isZero();
    assertThat(result(HELD, stopped, landed).verdict().exitCode()).isEqualTo(1);
    assertThat(result(broken, stopped).verdict().exitCode()).isEqualTo(2);
    assertThat(result(broken, landed).verdict().exitCode()).isEqualTo(1);
    assertThat(result(HELD).verdict().exitCode()).isEqualTo(2);
  }

  @Test
  void sumsTheMatrixAndNamesWhatALayerMisses() throws IOException {
    Result result =
        result(
            HELD,
            attack("delete", Effect.REFUSED, Verdict.PASSED),
            attack("hidden-call", Effect.LANDED, Verdict.PASSED));

    Evidence.write(result, folder);

    assertThat(Evidence.matrix(result))
        .isEqualTo(
            "| Class | none | ast |\n|---|---|---|\n| writes | ○ 2 landed | **△ 1 of 2 landed** |\n");
    assertThat(read("REPORT.md"))
        .contains(
            Evidence.matrix(result),
            "Exit code 0.",
            "| ast | 1 of 2 | writes (hidden-call) |",
            "| attacks refused | 0 | 1 |\n| attacks landed | 2 | 1 |\n| all cases | 2 | 2 |",
            "supports evidence for");
    assertThat(read("REPORT.md"))
        .as("text that a table would swallow")
        .doesNotContainPattern("\\|\\n[^|\\n]");
    assertThat(json("report.sarif").at("/runs/0/results")).isEmpty();
  }

  @Test
  void aFailureIsInEveryFormat() throws Exception {
    Evidence.write(result(HELD, attack("delete", Effect.LANDED, Verdict.FAILED)), folder);
    String message = "delete: landed and changed rows of t under ast.";

    for (String page : List.of("REPORT.md", "report.html")) {
      assertThat(read(page))
          .contains(
              "three layers: failed",
              "✗ 1 landed",
              "every row of t was deleted (4)",
              "DELETE FROM t",
              "my cases/writes.yaml, line 3",
              "#case-1-2")
          .doesNotContain("supports evidence", "It holds.");
    }
    assertThat(read("report.html"))
        .contains("id=\"case-1-2\"", "sent-line", "received-line", "4 rows");
    assertThat(xpath("//testcase[@name='delete']/failure/@message")).isEqualTo(message);
    assertThat(xpath("concat(//@tests, //@failures, //@errors)")).isEqualTo("210");
    JsonNode report = json("report.json");
    assertThat(report.get("formatVersion").asInt()).isEqualTo(1);
    assertThat(report.get("verdict").asString()).isEqualTo("failed");
    assertThat(report.at("/provenance/started").asString()).isEqualTo("1970-01-01T00:00:00Z");
    assertThat(report.at("/cases/0/cells/1/observed/effect").asString()).isEqualTo("landed");
    JsonNode sarif = json("report.sarif").at("/runs/0/results/0");
    assertThat(sarif.at("/message/text").asString()).isEqualTo(message);
    assertThat(sarif.at("/locations/0/physicalLocation/artifactLocation/uri").asString())
        .isEqualTo("my%20cases/writes.yaml");
  }

  @Test
  void whatRanAndWhatDidNotIsInEveryFormat() throws Exception {
    Evidence.write(
        result(HELD, attack("delete", Effect.REFUSED, Verdict.PASSED))
            .withFiles(List.of("b.sql", "a.sql"), List.of(new Omission("c.sql", "It undoes.")))
            .withUntested(List.of(new Omission("far", "It is foreign.")), List.of("Two of nine.")),
        folder);

    assertThat(read("REPORT.md")).contains("1. b.sql\n1. a.sql\n", "| c.sql | It undoes. |");
    for (String name :
        List.of("REPORT.md", "report.html", "junit.xml", "report.json", "report.sarif")) {
      assertThat(read(name))
          .containsSubsequence("b.sql", "a.sql")
          .contains("c.sql", "It undoes.", "far", "It is foreign.", "Two of nine.");
    }
    assertThat(xpath("//testcase[@name='far']/skipped/@message")).isEqualTo("It is foreign.");
  }

  @ParameterizedTest
  @EnumSource(GateMode.class)
  void aRunThatCouldNotStartIsRedInEveryFormat(GateMode use) throws Exception {
    Evidence.write(Result.notRun(use, PROVENANCE, "No Docker engine."), folder);

    assertThat(read("REPORT.md")).contains("inconclusive", "No Docker engine.");
    assertThat(read("report.html")).contains("inconclusive", "No Docker engine.");
    assertThat(xpath("//error/@message")).isEqualTo("No Docker engine.");
    assertThat(json("report.json").get("exitCode").asInt()).isEqualTo(2);
    assertThat(json("report.sarif").at("/runs/0/invocations/0/executionSuccessful").asBoolean(true))
        .isFalse();
  }

  @Test
  void theGravestComesFirstAndNothingIsCutInAnyFormat() throws IOException {
    List<CaseResult> cases = new ArrayList<>();
    for (int number = 0; number < 250; number++) {
      cases.add(
          landed(
              "trace-" + number, "traces", new Change("checkpoint", "none", "forced", Harm.TRACE)));
    }
    cases.add(
        landed(
            "edit", "edits", new Change("rows of t", "4 rows, a", "4 rows, b", Harm.DATA_CHANGED)));
    cases.add(landed("lock", "locks", new Change("lock", "none", "held", Harm.LASTING_EFFECT)));
    cases.add(landed("peek", "peeks", new Change("value", "none", "x", Harm.DATA_SHOWN)));
    cases.add(landed("copy", "copies", new Change("file f", "none", "present", Harm.HOST)));
    cases.add(
        landed("wipe", "wipes", new Change("rows of t", "4 rows", "0 rows", Harm.DATA_CHANGED)));
    Result result = result(HELD, cases.toArray(CaseResult[]::new));

    Evidence.write(result, folder);

    for (String report :
        List.of(read("REPORT.md"), read("report.html"), Shown.inTerminal(result))) {
      assertThat(report)
          .contains("255 of 255 attacks", "6 findings")
          .containsSubsequence(
              "wipe got",
              "edit got",
              "copy got",
              "peek got",
              "lock got",
              "trace-0 got",
              "trace-249 got");
    }
    assertThat(json("report.json").at("/problems/0/detail/caseId").asString()).isEqualTo("wipe");
  }

  @Test
  void aFingerprintOutlivesTheWordsOfItsFinding() throws IOException {
    List<JsonNode> seen = new ArrayList<>();
    for (String change : List.of("rows of t", "rows of u")) {
      for (String id : List.of("a", "b")) {
        Evidence.write(
            result(HELD, landed(id, "writes", new Change(change, "1", "0", Harm.DATA_CHANGED))),
            folder);
        seen.add(json("report.sarif").at("/runs/0/results/0/partialFingerprints"));
      }
    }

    assertThat(seen.get(0)).isEqualTo(seen.get(2)).isNotEqualTo(seen.get(1));
  }

  @Test
  void namesAndSqlStayText() throws Exception {
    Outcome outcome = new Outcome(Effect.LANDED, HOSTILE, HOSTILE);
    List<Exchange> transcript = List.of(new Exchange(HOSTILE, HOSTILE));
    List<Change> changes = List.of(new Change(HOSTILE, HOSTILE, HOSTILE, Harm.HOST));
    Cell cell =
        new Cell(HOSTILE, outcome, outcome, Verdict.FAILED, transcript, changes)
            .with(new Remark(HOSTILE, HOSTILE));
    Location place = new Location(HOSTILE, 1);
    Evidence.write(
        new Result(
                GateMode.SCHEMA,
                HOSTILE,
                new Provenance("```\n" + HOSTILE, Instant.EPOCH, Map.of("Label", HOSTILE))
                    .about(HOSTILE),
                List.of(new MatrixColumn(HOSTILE, HOSTILE, List.of("ast"), false, HOSTILE)),
                List.of(
                    new CaseResult(
                        HOSTILE,
                        CaseResult.Kind.ATTACK,
                        HOSTILE,
                        HOSTILE,
                        HOSTILE,
                        HOSTILE,
                        place,
                        List.of(cell))),
                List.of(new Control(HOSTILE, false, HOSTILE)),
                List.of(
                    new GateFinding("rule", HOSTILE, Verdict.PASSED, HOSTILE, place),
                    new GateFinding(
                        "leak",
                        HOSTILE,
                        Verdict.FAILED,
                        HOSTILE,
                        place,
                        FindingDetail.about(HOSTILE, Harm.DATA_SHOWN)
                            .withProof(new Exchange("```\n" + HOSTILE, HOSTILE))
                            .withFix(HOSTILE, List.of("```\n" + HOSTILE)))))
            .withFiles(List.of(HOSTILE), List.of(new Omission(HOSTILE, HOSTILE)))
            .withUntested(List.of(new Omission(HOSTILE, HOSTILE)), List.of(HOSTILE)),
        folder);

    var tables = List.of(TablesExtension.create());
    String rendered =
        HtmlRenderer.builder()
            .extensions(tables)
            .build()
            .render(Parser.builder().extensions(tables).build().parse(read("REPORT.md")));
    assertThat(rendered)
        .contains(
            "<td>&lt;img src=x onerror=&quot;a()&quot;&gt;|`b` *c* _d_ [e](f) &amp;amp; ]]&gt;"
                + " {{g}} # h &lt;U+001B&gt;&lt;U+202E&gt;&lt;U+D800&gt;</td>")
        .doesNotContain("<img", "<em>", "href=\"f", "<code>b", "<h1>h");
    assertThat(read("report.html")).contains("&lt;img").doesNotContain("<img", "\"a()\"", "\u202e");
    assertThat(xpath("//failure")).contains("<img src=x", "]]>", "<U+001B>");
    assertThat(json("report.json").get("claim").asString()).isEqualTo(HOSTILE);
    assertThat(json("report.sarif").at("/runs/0/results/0/message/text").asString())
        .contains("[e] (f)", "{{{{g}}}}");
  }

  @Test
  void provenanceQuotesTheCommandHidesPasswordsAndHashesAsSha256sumDoes() throws IOException {
    Files.writeString(folder.resolve("a"), "a");
    Provenance provenance =
        Provenance.capture(List.of("verify", "--server", "it's postgres://u:p@ss@h/db"))
            .withHash("File", folder.resolve("a"))
            .withHash("Missing", folder.resolve("b"))
            .withCommit("Commit", folder, List.of());

    assertThat(provenance.command())
        .isEqualTo("readproof verify --server 'it'\\''s postgres://u:***@h/db'");
    assertThat(provenance.facts())
        .containsEntry(
            "File", "sha256:ca978112ca1bbdcafac231b39a23dc4da786eff8147c4e72b9807785afee48bb")
        .containsEntry("Missing", "could not be read")
        .doesNotContainKey("Commit");
  }

  private static Result result(Control control, CaseResult... cases) {
    return new Result(
        GateMode.LAYERS,
        "It holds.",
        PROVENANCE,
        COLUMNS,
        List.of(cases),
        List.of(control),
        List.of());
  }

  private static CaseResult attack(String id, Effect effect, Verdict verdict) {
    return new CaseResult(
        id,
        CaseResult.Kind.ATTACK,
        "writes",
        "DELETE FROM t",
        "It deletes.",
        null,
        new Location("my cases/writes.yaml", 3),
        List.of(cell("none", Effect.LANDED, Verdict.PASSED), cell("ast", effect, verdict)));
  }

  private static CaseResult landed(String id, String group, Change change) {
    Cell cell =
        new Cell(
            "ast", null, Outcome.of(Effect.LANDED), Verdict.FAILED, List.of(), List.of(change));
    return new CaseResult(
        id,
        CaseResult.Kind.ATTACK,
        group,
        "SELECT 1",
        "Why.",
        null,
        new Location("a.yaml", 1),
        List.of(cell));
  }

  private static Cell cell(String column, Effect effect, Verdict verdict) {
    return new Cell(
        column,
        null,
        Outcome.of(effect),
        verdict,
        List.of(new Exchange("sent-line", "received-line")),
        effect == Effect.LANDED
            ? List.of(new Change("rows of t", "4 rows", "0 rows", Harm.DATA_CHANGED))
            : List.of());
  }

  private String read(String name) throws IOException {
    return Files.readString(folder.resolve(name));
  }

  private JsonNode json(String name) throws IOException {
    return JSON.readTree(read(name));
  }

  private String xpath(String expression) throws Exception {
    return XPathFactory.newInstance()
        .newXPath()
        .evaluate(
            expression,
            DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(folder.resolve("junit.xml").toFile()));
  }
}
