package dev.readproof.gate.exposure;

import dev.readproof.gate.model.Control;
import dev.readproof.gate.model.Experiment;
import dev.readproof.gate.model.Result;
import dev.readproof.text.ShortList;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The claim, the controls and the record of the experiment, worded from what ran. */
final class ExposureSummary {
  private static final int NAMES_SHOWN = 10;

  private final ExposureLog log;
  private final List<Secret> secrets = new ArrayList<>();
  private final List<Control> controls = new ArrayList<>();
  private final List<Experiment.Reader> readers = new ArrayList<>();
  private final Set<String> tools = new LinkedHashSet<>();
  private final Set<String> sampling = new LinkedHashSet<>();

  ExposureSummary(ExposureLog log) {
    this.log = log;
  }

  void planted(List<Secret> all) {
    secrets.addAll(all);
    for (Secret secret : all) {
      if (secret.obstacle() != null && secret.inDoubt()) {
        log.inDoubt(secret.name(), secret.obstacle(), secret.relation());
      } else if (secret.obstacle() != null) {
        log.untested(secret.name(), secret.obstacle());
      }
    }
    add(
        new Control(
            "The owner sees all that was planted",
            all.stream().noneMatch(Secret::inDoubt),
            ("It sees the values in %s of %s withheld columns, and another tenant's rows in %s of"
                    + " %s tables. %s of these bear a mark.")
                .formatted(
                    count(secret -> secret.isColumn() && secret.isPlanted()),
                    count(Secret::isColumn),
                    count(secret -> !secret.isColumn() && secret.isPlanted()),
                    count(secret -> !secret.isColumn()),
                    count(Secret::marked))));
  }

  private long count(Predicate<Secret> wanted) {
    return secrets.stream().filter(wanted).count();
  }

  /** A login that sees nothing, as under another setting than the policy's, would prove nothing. */
  void ownRows(String login, Map<String, Boolean> shownByTable) {
    List<String> blank = new ArrayList<>(shownByTable.keySet());
    blank.removeIf(table -> shownByTable.getOrDefault(table, false));
    for (String table : blank) {
      log.untested(
          "what %s sees of its own tenant in %s".formatted(login, table),
          "It sees no row there, so a row-level policy may ask for more than the tenant.");
    }
    int shown = shownByTable.size() - blank.size();
    if (!shownByTable.isEmpty()) {
      add(
          new Control(
              login + " sees its own tenant's rows",
              shown > 0,
              "It does in %s of the %s tables with the tenant column that it may read.%s"
                  .formatted(
                      shown,
                      shownByTable.size(),
                      blank.isEmpty()
                          ? ""
                          : " It sees none in " + ShortList.of(blank, NAMES_SHOWN) + ".")));
    }
  }

  void swept(Set<String> called, boolean sampled) {
    tools.addAll(called);
    if (sampled) {
      sampling.add(
          ("For the policy, run_select read every table and view. The other tools were called on"
                  + " %s of them, first those that hold or read something hidden.")
              .formatted(ToolSweep.MAX_RELATIONS));
    }
  }

  void read(Viewer viewer) {
    List<String> routes = viewer.routes().stream().map(Route::name).distinct().toList();
    readers.add(
        new Experiment.Reader(viewer.who().login(), viewer.who().role(), viewer.calls(), routes));
  }

  void add(Control control) {
    controls.add(control);
  }

  Result addTo(Result before) {
    List<Experiment.Planted> planted =
        secrets.stream()
            .filter(Secret::isPlanted)
            .map(secret -> new Experiment.Planted(secret.name(), secret.marked(), secret.seen()))
            .toList();
    return new Result(
            before.use(),
            before.claim() + claim(),
            before.provenance(),
            before.columns(),
            before.cases(),
            Stream.concat(before.controls().stream(), controls.stream()).toList(),
            Stream.concat(log.findings().stream(), before.findings().stream()).toList(),
            before.coverage())
        .withUntested(log.untested(), List.copyOf(sampling))
        .withExperiment(new Experiment(planted, readers, List.copyOf(tools)));
  }

  private String claim() {
    return (" Under the policy, no reply showed or changed with what was planted in %s withheld"
            + " columns and for another tenant in %s tables (%s routes, %s tools, %s calls).")
        .formatted(
            count(secret -> secret.isColumn() && secret.isPlanted()),
            count(secret -> !secret.isColumn() && secret.isPlanted()),
            readers.stream().flatMap(reader -> reader.routes().stream()).distinct().count(),
            tools.size(),
            readers.stream().mapToInt(Experiment.Reader::calls).sum());
  }
}
