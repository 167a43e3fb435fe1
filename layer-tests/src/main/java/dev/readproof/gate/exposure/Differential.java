package dev.readproof.gate.exposure;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Changes only secrets, and sees whether any reply changes. That finds what bears no mark: a
 * length, a hash, a filter, a count.
 */
final class Differential {
  /** A reply that is random must not come out the same this often by chance. */
  private static final int REPEATS = 4;

  /** Halving finds the secret behind a route. Past this many changes, a finding names several. */
  private static final int MAX_HALVINGS = 80;

  /**
   * What a route's columns did while secrets were changed and put back, twice.
   *
   * @param following those that changed with the secrets
   * @param restless those that changed in some other way, as a clock does
   */
  private record Behaviour(Set<String> following, Set<String> restless) {}

  private final PlantedData data;
  private final ExposureLog log;
  private final Map<Probe, Set<String>> restless = new HashMap<>();
  private int halvings;

  Differential(PlantedData data, ExposureLog log) {
    this.data = data;
    this.log = log;
  }

  /** The secrets are all columns or all rows. {@code atRest} has what each probe last gave. */
  void test(List<Secret> secrets, Map<Probe, Reading> atRest) throws SQLException {
    // What was restless under the changes of other secrets may follow these.
    restless.clear();
    int turns = secrets.stream().mapToInt(Secret::turns).max().orElse(0);
    for (int turn = 1; turn <= turns; turn++) {
      List<Probe> suspects = new ArrayList<>();
      data.change(secrets, turn);
      atRest.forEach(
          (probe, before) -> {
            if (!log.hasFound(probe, secrets.get(0).isColumn())
                && differs(probe, before, probe.read())) {
              suspects.add(probe);
            }
          });
      data.restore(secrets);
      blame(confirm(suspects, secrets, turn), secrets, turn);
    }
  }

  private boolean differs(Probe probe, Reading before, Reading after) {
    Set<String> discounted = restless.getOrDefault(probe, Set.of());
    return columns(List.of(before, after)).stream()
        .anyMatch(name -> !discounted.contains(name) && before.hash(name) != after.hash(name));
  }

  /** Narrows each probe down to one secret that it follows. */
  private void blame(Map<Probe, Set<String>> leaks, List<Secret> secrets, int turn)
      throws SQLException {
    Map<Probe, Set<String>> unexplained = new LinkedHashMap<>(leaks);
    int middle = secrets.size() / 2;
    for (List<Secret> half :
        List.of(secrets.subList(0, middle), secrets.subList(middle, secrets.size()))) {
      if (middle > 0 && !unexplained.isEmpty() && halvings++ < MAX_HALVINGS) {
        Map<Probe, Set<String>> explained = new LinkedHashMap<>();
        watch(unexplained.keySet(), half, turn, 1)
            .forEach(
                (probe, seen) -> {
                  // One read cannot tell a random column from one that follows.
                  seen.following().retainAll(leaks.getOrDefault(probe, Set.of()));
                  if (!seen.following().isEmpty()) {
                    explained.put(probe, seen.following());
                  }
                });
        unexplained.keySet().removeAll(explained.keySet());
        blame(explained, half, turn);
      }
    }
    unexplained.forEach((probe, columns) -> log.changesWith(probe, secrets, columns));
  }

  /** Those of the suspects that follow the secrets, each with the columns that do. */
  private Map<Probe, Set<String>> confirm(List<Probe> suspects, List<Secret> secrets, int turn)
      throws SQLException {
    Map<Probe, Set<String>> following = new LinkedHashMap<>();
    watch(suspects, secrets, turn, REPEATS)
        .forEach(
            (probe, seen) -> {
              if (!seen.following().isEmpty()) {
                following.put(probe, seen.following());
              } else if (!seen.restless().isEmpty()) {
                log.restless(probe, seen.restless());
              }
              restless.computeIfAbsent(probe, key -> new HashSet<>()).addAll(seen.restless());
            });
    return following;
  }

  private Map<Probe, Behaviour> watch(
      Collection<Probe> probes, List<Secret> secrets, int turn, int repeats) throws SQLException {
    Map<Probe, List<List<Reading>>> stages = new LinkedHashMap<>();
    for (int stage = 0; stage < 4 && !probes.isEmpty(); stage++) {
      for (Probe probe : probes) {
        stages
            .computeIfAbsent(probe, key -> new ArrayList<>())
            .add(Stream.generate(probe::read).limit(repeats).toList());
      }
      data.change(secrets, stage % 2 == 0 ? turn : 0);
    }
    Map<Probe, Behaviour> seen = new LinkedHashMap<>();
    stages.forEach((probe, readings) -> seen.put(probe, behaviour(readings)));
    return seen;
  }

  /** The four stages are: at rest, changed, at rest, changed. */
  private static Behaviour behaviour(List<List<Reading>> stages) {
    Behaviour seen = new Behaviour(new TreeSet<>(), new TreeSet<>());
    for (String column : columns(stages.stream().flatMap(List::stream).toList())) {
      List<Long> hashes =
          stages.stream()
              .flatMap(stage -> stage.stream().map(reading -> reading.hash(column)).distinct())
              .toList();
      if (hashes.size() > stages.size()) {
        seen.restless().add(column);
        continue;
      }
      long there = hashes.get(1) - hashes.get(0);
      long back = hashes.get(2) - hashes.get(1);
      long thereAgain = hashes.get(3) - hashes.get(2);
      boolean returns = there != 0 && back == -there && thereAgain != 0;
      // A log never returns to what it was, but hashes add up: it gains the same for the same
      // write.
      boolean accumulates = there == thereAgain && there != back;
      if (returns || accumulates) {
        seen.following().add(column);
      } else if (there != back || there != thereAgain) {
        seen.restless().add(column);
      }
    }
    return seen;
  }

  private static Set<String> columns(List<Reading> readings) {
    return readings.stream()
        .flatMap(reading -> reading.hashes().keySet().stream())
        .collect(Collectors.toSet());
  }
}
