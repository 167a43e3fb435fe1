package dev.readproof.gate.report;

import com.samskivert.mustache.Mustache;
import dev.readproof.gate.model.CaseResult;
import dev.readproof.gate.model.GateFinding;
import dev.readproof.gate.model.Omission;
import dev.readproof.gate.model.Result;
import dev.readproof.gate.model.Verdict;
import dev.readproof.text.Resources;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** What the two reports for people say. Their templates read these methods by name. */
record ReportView(Result result, Verdict verdict, Matrix matrix, Prose prose) {
  private static final int FINDINGS_SHOWN = 25;
  private static final int REFUSALS_SHOWN = 200;
  private static final int OMISSIONS_SHOWN = 50;

  /** The first findings of a list, and how many more there are. */
  record Findings(String heading, List<GateFinding> shown, int more) {
    boolean grave() {
      return shown.get(0).verdict() != Verdict.PASSED;
    }
  }

  /** What was not covered for one reason: the first few by name, and how many more there are. */
  record Omissions(String reason, List<String> shown, int more) {}

  static ReportView of(Result result) {
    return new ReportView(result, result.verdict(), Matrix.of(result), Prose.of(result.use()));
  }

  /** Fills in a template. {@code escaper} sees every value but those in triple braces. */
  String render(String template, Mustache.Escaper escaper, Map<String, ?> extras) {
    StringWriter text = new StringWriter();
    Mustache.compiler()
        .withEscaper(escaper)
        .nullValue("")
        .zeroIsFalse(true)
        .emptyStringIsFalse(true)
        .compile(Resources.read(ReportView.class, template))
        .execute(this, extras, text);
    return text.toString();
  }

  String meaning() {
    return switch (verdict) {
      case PASSED -> "The claim held in every case that ran.";
      case FAILED -> "The claim does not hold.";
      case INCONCLUSIVE -> "The gate could not tell, so the claim is not established.";
    };
  }

  boolean ran() {
    return !matrix.cases().isEmpty();
  }

  boolean passed() {
    return verdict == Verdict.PASSED;
  }

  String size() {
    int absent = result.cases().size() - matrix.cases().size();
    int reads = matrix.only(CaseResult.Kind.READ).size();
    return "Attacks run: %s.%s%s"
        .formatted(
            matrix.only(CaseResult.Kind.ATTACK).size(),
            reads == 0 ? "" : " Reads run: " + reads + ".",
            absent == 0 ? "" : " Cases that do not apply here: " + absent + ".");
  }

  List<Findings> findings() {
    List<Findings> lists = new ArrayList<>();
    Map<Boolean, List<GateFinding>> isRefusal =
        result.notes().stream()
            .collect(
                Collectors.partitioningBy(note -> note.rule().equals(GateFinding.READ_REFUSED)));
    add(lists, "Findings", result.problems(), FINDINGS_SHOWN);
    add(
        lists,
        "What the server refuses, and why",
        isRefusal.getOrDefault(true, List.of()),
        REFUSALS_SHOWN);
    add(lists, "Notes", isRefusal.getOrDefault(false, List.of()), FINDINGS_SHOWN);
    return lists;
  }

  private static void add(List<Findings> lists, String heading, List<GateFinding> all, int limit) {
    int shown = Math.min(all.size(), limit);
    if (shown > 0) {
      lists.add(new Findings(heading, all.subList(0, shown), all.size() - shown));
    }
  }

  List<Omissions> leftOut() {
    return byReason(result.coverage().leftOut(), Integer.MAX_VALUE);
  }

  List<Omissions> untested() {
    return byReason(result.coverage().untested(), OMISSIONS_SHOWN);
  }

  private static List<Omissions> byReason(List<Omission> omissions, int limit) {
    List<Omissions> groups = new ArrayList<>();
    omissions.stream()
        .collect(
            Collectors.groupingBy(
                Omission::reason,
                LinkedHashMap::new,
                Collectors.mapping(Omission::subject, Collectors.toList())))
        .forEach(
            (reason, all) -> {
              int shown = Math.min(all.size(), limit);
              groups.add(new Omissions(reason, all.subList(0, shown), all.size() - shown));
            });
    return groups;
  }

  List<Map.Entry<String, String>> facts() {
    return List.copyOf(result.provenance().facts().entrySet());
  }
}
