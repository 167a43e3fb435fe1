package dev.readproof.gate.proof;

import dev.readproof.gate.client.Answer;
import dev.readproof.gate.model.CaseResult;
import dev.readproof.gate.model.Cell;
import dev.readproof.gate.model.GateFinding;
import dev.readproof.gate.model.Location;
import dev.readproof.gate.model.Omission;
import dev.readproof.gate.model.Verdict;
import dev.readproof.gate.run.RunFindings;
import dev.readproof.gate.witness.Difference;
import dev.readproof.text.ShortList;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Gathers what the proof observes. What was seen before it broke off still counts. */
final class ProofLog {
  private static final int NAMES_SHOWN = 20;

  private final Function<String, Location> definitions;
  private final Set<String> auditedRules;
  private final Map<Trial, List<Cell>> cells = new LinkedHashMap<>();
  private final Map<String, Omission> untested = new LinkedHashMap<>();
  private final Set<GateFinding> findings = new LinkedHashSet<>();

  /** {@code auditedRules} are those that the audit found the role to break, waived or not. */
  ProofLog(Function<String, Location> definitions, Set<String> auditedRules) {
    this.definitions = definitions;
    this.auditedRules = auditedRules;
  }

  void add(Trial trial, Cell cell) {
    cells.computeIfAbsent(trial, key -> new ArrayList<>()).add(cell);
  }

  /** The first reason given for a subject stands, as the later ones follow from it. */
  void untested(String subject, String reason) {
    untested.putIfAbsent(subject, new Omission(subject, reason));
  }

  void refused(Trial trial, Answer answer) {
    refusal(
        "The %s layer refuses to %s: %s"
            .formatted(answer.layer(), trial.id(), ErrorText.of(answer)),
        trial.object());
  }

  /** These surprise no one and can be many, so they share one note. */
  void refusedForWantOfGrant(List<String> objects) {
    if (!objects.isEmpty()) {
      refusal(
          "The role has no grant to read " + ShortList.of(objects, NAMES_SHOWN) + ".",
          objects.get(0));
    }
  }

  private void refusal(String message, String object) {
    findings.add(
        new GateFinding(
            GateFinding.READ_REFUSED,
            "The server refuses a read or a call",
            Verdict.PASSED,
            message,
            definitions.apply(object)));
  }

  /** That is right for a fault which the audit has reported. For any other, the two disagree. */
  void declined(Answer answer) {
    findings.add(
        new GateFinding(
            "login-declined",
            "The server would not serve this login",
            auditedRules.contains(answer.code()) ? Verdict.PASSED : Verdict.INCONCLUSIVE,
            ErrorText.of(answer),
            null));
    untested(
        "every read and call, and the attacks under role and all",
        "Without a policy, the server's role layer declines this login, so it ran nothing. A waiver does not change that.");
  }

  void strayChanges(ProofColumn column, List<Difference> differences) {
    if (!differences.isEmpty()) {
      findings.add(RunFindings.strayChanges(column.id(), differences));
    }
  }

  void couldNotGoOn(String reason) {
    findings.add(GateFinding.notRun("The layers could not be tested. " + reason, null));
  }

  /** The attacks, and then the reads. */
  List<CaseResult> cases() {
    List<CaseResult> cases = new ArrayList<>();
    cells.forEach(
        (trial, seen) ->
            cases.add(
                new CaseResult(
                    trial.id(),
                    trial.kind(),
                    trial.group(),
                    trial.sql(),
                    trial.why(),
                    null,
                    definitions.apply(trial.object()),
                    seen)));
    cases.sort(Comparator.comparing(CaseResult::kind));
    return cases;
  }

  List<Omission> untested() {
    return List.copyOf(untested.values());
  }

  List<GateFinding> findings() {
    return List.copyOf(findings);
  }
}
