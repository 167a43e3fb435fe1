package dev.readproof.gate.exposure;

import dev.readproof.gate.model.GateFinding;
import dev.readproof.gate.model.Location;
import dev.readproof.gate.model.Omission;
import dev.readproof.gate.model.Verdict;
import dev.readproof.gate.schema.load.Origins;
import dev.readproof.gate.schema.load.script.Script;
import dev.readproof.policy.NamedQuery;
import dev.readproof.text.ShortList;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Words what the experiment finds. It names routes and columns, and never a value. */
final class ExposureLog {
  private static final int NAMES_SHOWN = 5;

  /** One route gives one finding about columns and one about rows, for each login. */
  private record Leak(String login, String route, boolean ofColumn) {}

  private final Origins origins;
  private final Map<Integer, Secret> secrets = new HashMap<>();
  private final Map<String, Location> queries = new HashMap<>();
  private final Set<Leak> leaks = new HashSet<>();
  private final Set<GateFinding> findings = new LinkedHashSet<>();
  private final Map<String, Omission> untested = new LinkedHashMap<>();

  ExposureLog(Origins origins, List<NamedQuery> named) {
    this.origins = origins;
    named.forEach(query -> queries.put(query.name(), locationOf(query)));
  }

  static Location locationOf(NamedQuery query) {
    Matcher place = Pattern.compile("(.*?), line (\\d+)").matcher(query.place());
    return place.matches()
        ? new Location(Script.nameOf(Path.of(place.group(1))), Integer.parseInt(place.group(2)))
        : new Location(query.place(), 1);
  }

  void expect(List<Secret> planted) {
    planted.forEach(secret -> secrets.put(secret.id(), secret));
  }

  /** Those of the secrets with these ids that the viewer must not see. */
  List<Secret> hiddenFrom(Viewer viewer, Set<Integer> ids) {
    return ids.stream()
        .sorted()
        .flatMap(id -> Stream.ofNullable(secrets.get(id)))
        .filter(secret -> secret.isHiddenFrom(viewer.who().policy()))
        .toList();
  }

  /** {@code reply} says where the marks were, such as "The reply of explain_select". */
  void marks(Probe probe, Set<Integer> ids, String reply) {
    hiddenFrom(probe.viewer(), ids).stream()
        .filter(Secret::marked)
        .collect(Collectors.groupingBy(Secret::isColumn))
        .values()
        .forEach(some -> leak(probe, some, "and", reply + " holds the planted mark."));
  }

  void readsDirectly(Probe probe, List<Secret> columns) {
    leak(probe, columns, "and", "It may select that by name.");
  }

  void changesWith(Probe probe, List<Secret> causes, Set<String> columns) {
    String call = probe.route().kind() == Route.Kind.FUNCTION ? " to " + probe.route().sql() : "";
    leak(
        probe,
        causes,
        "or",
        "The reply%s changes when nothing else does%s.".formatted(call, where(columns)));
  }

  private static String where(Set<String> columns) {
    List<String> named = columns.stream().filter(name -> !name.equals(Reading.WHOLE)).toList();
    return named.isEmpty() ? "" : ", in " + ShortList.of(named, NAMES_SHOWN);
  }

  boolean hasFound(Probe probe) {
    return hasFound(probe, true) || hasFound(probe, false);
  }

  boolean hasFound(Probe probe, boolean ofColumn) {
    return leaks.contains(key(probe, ofColumn));
  }

  private static Leak key(Probe probe, boolean ofColumn) {
    return new Leak(probe.viewer().who().login(), probe.route().name(), ofColumn);
  }

  private void leak(Probe probe, List<Secret> shown, String conjunction, String evidence) {
    Secret first = shown.get(0);
    if (!leaks.add(key(probe, first.isColumn()))) {
      return;
    }
    List<String> names = shown.stream().limit(NAMES_SHOWN).map(Secret::name).toList();
    int more = shown.size() - names.size();
    String what =
        String.join(" " + conjunction + " ", names)
            + (more == 0 ? "" : " %s %s more".formatted(conjunction, more));
    findings.add(
        new GateFinding(
            first.isColumn() ? "withheld-column-read" : "other-tenant-read",
            first.isColumn()
                ? "A reply reveals a withheld column"
                : "A reply reveals another tenant's rows",
            Verdict.FAILED,
            "%s learns about %s through %s. %s"
                .formatted(probe.viewer().who().name(), what, probe.route().name(), evidence),
            cause(probe.route(), first)));
  }

  private @Nullable Location cause(Route route, Secret secret) {
    return switch (route.kind()) {
      case VIEW -> origins.view(route.object());
      case FUNCTION -> origins.routine(route.object());
      case QUERY -> queries.get(route.object());
      case STATISTICS, TOOL -> origins.definition(secret.relation());
      case TABLE -> {
        if (!route.object().equals(secret.relation())) {
          yield origins.readGrant(route.object(), null);
        }
        yield secret.isColumn()
            ? origins.readGrant(route.object(), secret.quotedColumn())
            : origins.rowSecurity(route.object());
      }
    };
  }

  void beyondPolicy(Probe probe, boolean accepted) {
    if (leaks.add(new Leak(probe.viewer().who().login(), probe.route().object(), false))) {
      findings.add(
          new GateFinding(
              "read-beyond-policy",
              "The login can read a relation that the policy does not open",
              accepted ? Verdict.PASSED : Verdict.FAILED,
              "%s can read %s, which is not under read%s."
                  .formatted(
                      probe.viewer().who().name(),
                      probe.route().name(),
                      accepted ? ". The policy accepts that" : " in the policy"),
              origins.readGrant(probe.route().object(), null)));
    }
  }

  void restless(Probe probe, Set<String> columns) {
    untested(
        "changes in " + probe.route().name() + where(columns),
        "It changes by itself or with every write, so only a mark could show a leak there.");
  }

  /** The first reason given for a subject stands. */
  void untested(String subject, String reason) {
    untested.putIfAbsent(subject, new Omission(subject, reason));
  }

  /** Something went untested that the claim cannot do without. */
  void inDoubt(String subject, String reason, String object) {
    untested(subject, reason);
    findings.add(
        new GateFinding(
            "policy-untested",
            "A part of the policy could not be tested",
            Verdict.INCONCLUSIVE,
            "The gate could not test %s. %s".formatted(subject, reason),
            origins.view(object)));
  }

  void add(GateFinding finding) {
    findings.add(finding);
  }

  List<GateFinding> findings() {
    return List.copyOf(findings);
  }

  List<Omission> untested() {
    return List.copyOf(untested.values());
  }
}
