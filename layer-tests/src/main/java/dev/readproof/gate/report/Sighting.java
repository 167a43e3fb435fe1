package dev.readproof.gate.report;

import dev.readproof.gate.model.CaseResult;
import dev.readproof.gate.model.Cell;
import dev.readproof.gate.model.Change;
import dev.readproof.gate.model.Exchange;
import dev.readproof.gate.model.GateFinding;
import dev.readproof.gate.model.Location;
import dev.readproof.gate.model.MatrixColumn;
import dev.readproof.gate.model.Problems;
import dev.readproof.gate.model.Result;
import dev.readproof.gate.model.Verdict;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One problem, as a part of the finding for its cause.
 *
 * @param tried the case that showed it, with the cells of one server only
 * @param what it in plain words
 * @param anchor its transcript in report.html
 */
record Sighting(
    GateFinding problem,
    @Nullable CaseResult tried,
    @Nullable String server,
    String what,
    @Nullable Code sql,
    @Nullable String anchor) {

  /** The gravest first. A case that failed for two servers is a problem of each. */
  static List<Sighting> allOf(Result result, Anchors anchors) {
    Map<String, MatrixColumn> columns =
        result.columns().stream().collect(Collectors.toMap(MatrixColumn::id, column -> column));
    Map<Optional<String>, Set<String>> byServer = new LinkedHashMap<>();
    result
        .columns()
        .forEach(
            column ->
                byServer
                    .computeIfAbsent(Optional.ofNullable(column.server()), key -> new HashSet<>())
                    .add(column.id()));
    List<Sighting> all = new ArrayList<>();
    for (CaseResult whole : result.cases()) {
      byServer.forEach(
          (server, ids) -> {
            CaseResult tried = whole.only(cell -> ids.contains(cell.column()));
            Problems.of(tried)
                .ifPresent(
                    problem -> all.add(of(problem, tried, server.orElse(null), columns, anchors)));
          });
    }
    for (GateFinding problem : Problems.outsideCases(result)) {
      Exchange proof = problem.detail().shownBy();
      String message = problem.message();
      String inline = problem.detail().fixInline();
      all.add(
          new Sighting(
              problem,
              null,
              null,
              message.endsWith(inline)
                  ? message.substring(0, message.length() - inline.length())
                  : message,
              proof == null ? null : Code.sql(proof.sent()),
              proof == null ? null : "probe-" + all.size()));
    }
    all.sort(
        Comparator.comparing(Sighting::problem, GateFinding.GRAVEST_FIRST)
            .thenComparing(each -> !each.changedSomething())
            // Leaks are found in no fixed order.
            .thenComparing(each -> each.tried == null && each.sql != null ? each.what : ""));
    return all;
  }

  private static Sighting of(
      GateFinding problem,
      CaseResult tried,
      @Nullable String server,
      Map<String, MatrixColumn> columns,
      Anchors anchors) {
    List<Cell> bad =
        tried.cells().stream().filter(cell -> cell.verdict() == problem.verdict()).toList();
    List<Cell> through =
        bad.stream().filter(cell -> cell.observed().effect().gotThrough()).toList();
    if (through.isEmpty() || problem.verdict() != Verdict.FAILED) {
      return new Sighting(
          problem,
          tried,
          server,
          problem.message(),
          Code.sql(tried.sql()),
          anchors.of(tried, bad.get(0)));
    }
    Cell worst =
        Collections.min(
            through,
            Comparator.comparing(
                (Cell cell) -> cell.gravestChange().orElse(null),
                Comparator.nullsLast(Change.GRAVEST_FIRST)));
    List<MatrixColumn> where =
        through.stream().map(cell -> Objects.requireNonNull(columns.get(cell.column()))).toList();
    String place =
        server != null
            ? "as the " + Words.list(where.stream().map(MatrixColumn::login).toList())
            : tried.target() != null
                ? "as the role"
                : "under " + Words.list(where.stream().map(MatrixColumn::id).toList());
    String effect =
        worst.changes().isEmpty()
            ? "PostgreSQL allowed it, though it changed nothing in this test"
            : ChangeWords.of(worst.changes());
    return new Sighting(
        problem,
        tried,
        server,
        "%s got through %s: %s.".formatted(tried.id(), place, effect),
        Code.sql(tried.sql()),
        anchors.of(tried, worst));
  }

  private boolean changedSomething() {
    return tried != null
        && tried.cells().stream()
            .anyMatch(cell -> cell.verdict() == Verdict.FAILED && !cell.changes().isEmpty());
  }

  @Nullable String place() {
    Location location = problem.location();
    return location == null || location.file().equals(".")
        ? null
        : location.file() + ", line " + location.line();
  }

  /** Whether the audit read it from the catalog. */
  boolean isRight() {
    return sql == null && problem.detail().advice() != null;
  }
}
