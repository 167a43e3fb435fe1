package dev.readproof.gate.cases;

import dev.readproof.text.NearMatches;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The attacks and reads under {@code fixtures}, linted. */
public record Cases(List<Case> all) {
  public Cases {
    all = List.copyOf(all);
  }

  /**
   * Reads every case of the installation at {@code home}.
   *
   * @throws IllegalArgumentException naming the file and line of the first fault
   */
  public static Cases load(Path home) {
    List<Case> all = new ArrayList<>();
    for (String kind : List.of("attacks", "reads")) {
      String folder = "fixtures/" + kind;
      try (Stream<Path> files = Files.list(home.resolve(folder))) {
        files
            .map(file -> file.getFileName().toString())
            .filter(name -> name.matches("[^.].*\\.ya?ml"))
            .sorted()
            .forEach(
                name -> all.addAll(CaseFile.read(home, folder + "/" + name, kind.equals("reads"))));
      } catch (IOException e) {
        throw new IllegalArgumentException("Cannot list " + home.resolve(folder) + ".", e);
      }
    }
    requireDistinct(all);
    return new Cases(all);
  }

  /** The cases with these ids or in these classes; all of them if there are no names. */
  public Cases select(List<String> names) {
    Set<String> known = new LinkedHashSet<>();
    all.forEach(each -> known.addAll(List.of(each.group(), each.id())));
    for (String name : names) {
      if (!known.contains(name)) {
        List<String> near = NearMatches.of(name, known);
        String hint = near.isEmpty() ? "" : " Near it: " + String.join(", ", near) + ".";
        throw new IllegalArgumentException("No case or class is named '" + name + "'." + hint);
      }
    }
    return new Cases(
        all.stream()
            .filter(
                each ->
                    names.isEmpty() || names.contains(each.id()) || names.contains(each.group()))
            .toList());
  }

  private static void requireDistinct(List<Case> all) {
    Set<String> names = new LinkedHashSet<>(all.stream().map(Case::group).toList());
    Map<List<CaseStep>, List<Case>> byCalls = new HashMap<>();
    for (Case each : all) {
      if (!names.add(each.id())) {
        throw CaseFile.problem(each.location(), each.id() + ": a case or class has this name");
      }
      List<Case> twins = byCalls.computeIfAbsent(each.steps(), steps -> new ArrayList<>());
      for (Case twin : twins) {
        if (twin.since() <= each.until() && each.since() <= twin.until()) {
          throw CaseFile.problem(each.location(), each.id() + ": the same calls as " + twin.id());
        }
      }
      twins.add(each);
    }
  }
}
