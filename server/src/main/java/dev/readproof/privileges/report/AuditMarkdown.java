package dev.readproof.privileges.report;

import static dev.readproof.text.Markdown.block;
import static dev.readproof.text.Markdown.code;
import static dev.readproof.text.Markdown.text;
import static java.util.stream.Collectors.joining;

import dev.readproof.privileges.AuditReport;
import dev.readproof.privileges.Finding;
import java.util.StringJoiner;

/** The audit for a reviewer: the verdict first, then every finding. */
final class AuditMarkdown {
  private AuditMarkdown() {}

  static String write(AuditRun run) {
    AuditReport report = run.report();
    StringJoiner paragraphs = new StringJoiner("\n\n");
    paragraphs.add("# " + text(Wording.subject(report)));
    paragraphs.add("**" + text(Wording.verdict(run)) + "**");
    paragraphs.add(text(Wording.provenance(run)));
    Wording.changes(run).forEach(line -> paragraphs.add(text(line)));
    Wording.idleWaivers(report).forEach(line -> paragraphs.add(text(line)));
    Wording.byRule(report)
        .forEach(
            (rule, findings) -> {
              paragraphs.add(
                  "## " + rule.severity().id() + " " + code(rule.id()) + ": " + rule.title());
              paragraphs.add(rule.advice());
              findings.forEach(finding -> add(finding, paragraphs));
            });
    if (run.access() != null) {
      paragraphs.add("## What can this login see?").add(AccessMarkdown.write(run.access()));
    }
    return paragraphs.toString();
  }

  private static void add(Finding finding, StringJoiner paragraphs) {
    paragraphs.add("### " + text(finding.kind() + " " + finding.object()));
    paragraphs.add(text(finding.message()));
    if (finding.chain().size() > 1) {
      paragraphs.add(
          finding.chain().stream().map(link -> "1. " + text(link)).collect(joining("\n")));
    }
    if (finding.waiver() != null) {
      paragraphs.add(text(finding.waiver().sentence()));
    }
    if (!finding.fix().isEmpty()) {
      paragraphs.add(block("sql", String.join("\n", Wording.fix(finding))));
    }
  }
}
