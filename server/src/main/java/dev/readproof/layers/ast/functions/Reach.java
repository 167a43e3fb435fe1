package dev.readproof.layers.ast.functions;

import dev.readproof.layers.ast.functions.Facts.Edge;
import dev.readproof.layers.ast.functions.Facts.Function;
import dev.readproof.layers.ast.functions.Facts.Link;
import dev.readproof.layers.ast.functions.Facts.Subject;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Works out which nodes are refused.
 *
 * <p>An effect spreads along every link. Being VOLATILE spreads only along calls: VOLATILE is the
 * default, so a view or a policy may use such a function if its body shows that it only reads.
 */
final class Reach {
  private static final String ANY_RELATION = "any-relation";
  private static final String ANY_TYPE = "any-type";
  private static final String ANY_CAST = "any-cast";
  private static final Map<String, String> PROBLEMS =
      Map.of(
          Facts.WRITE,
          Body.WRITES,
          Facts.OLD_STRINGS,
          "turns standard_conforming_strings off, so the SQL that it runs cannot be read");

  /** By node id. */
  final Map<String, Hazard> refused;

  /** The same, for SQL that holds a cast. */
  final Map<String, Hazard> refusedWithCast;

  private final Map<String, List<Edge>> edgesInto = new HashMap<>();
  private final Map<String, Boolean> usesFound = new HashMap<>();
  private final Set<String> trusted = new HashSet<>();
  private final Map<String, Hazard> effects = new LinkedHashMap<>();
  private final Map<String, Hazard> volatiles = new LinkedHashMap<>();

  Reach(Facts facts, NameIndex index, AllowedFunctions allowed) {
    for (Function function : facts.functions()) {
      if (allowed.contains(function.subject())) {
        trusted.add(function.subject().id());
      } else {
        addFunction(function, index);
      }
    }
    addCatalogEdges(facts);
    spread(effects, Set.of(Link.CALL, Link.DEFINITION));
    refused = new LinkedHashMap<>(effects);
    refused.putAll(volatiles);
    spread(refused, Set.of(Link.CALL));
    refusedWithCast = new LinkedHashMap<>(refused);
    spread(refusedWithCast, Set.of(Link.CALL, Link.CAST));
  }

  private void addFunction(Function function, NameIndex index) {
    Subject subject = function.subject();
    String id = subject.id();
    boolean suspect = function.isVolatile() && !KnownFunctions.isHarmless(function);
    String effect = KnownFunctions.effect(function);
    if (Body.isReadable(function)) {
      Body body = Body.of(function);
      effect = effect == null ? body.effect() : effect;
      addBodyEdges(id, body, index);
    } else if (suspect) {
      effect = Hazard.VOLATILE;
    }
    if (effect != null) {
      effects.put(id, new Hazard(subject, effect));
    }
    if (suspect) {
      volatiles.put(id, new Hazard(subject, Hazard.VOLATILE));
    }
    if (function.builtIn() && KnownFunctions.READ_ANY_RELATION.contains(subject.name())) {
      add(id, ANY_RELATION);
    }
    if (function.builtIn() && KnownFunctions.MAKE_ANY_TYPE.contains(subject.name())) {
      add(id, ANY_TYPE);
    }
  }

  private void addBodyEdges(String id, Body body, NameIndex index) {
    // Each use is a node, resolved once: with a schema for each tenant, thousands of bodies use
    // a name that thousands of objects have.
    for (NameUse use : body.uses()) {
      String node = use.key();
      Boolean found = usesFound.get(node);
      if (found == null) {
        List<Subject> candidates = index.find(use);
        for (Subject used : candidates) {
          add(node, used.id());
        }
        found = !candidates.isEmpty();
        usesFound.put(node, found);
      }
      if (found) {
        add(id, node);
      }
    }
    if (body.hasCast()) {
      add(id, ANY_CAST);
    }
  }

  private void addCatalogEdges(Facts facts) {
    Map<String, Subject> subjects = new HashMap<>();
    for (Function function : facts.functions()) {
      subjects.put(function.subject().id(), function.subject());
    }
    for (Subject subject : facts.subjects()) {
      subjects.put(subject.id(), subject);
      if (subject.id().startsWith("r")) {
        add(ANY_RELATION, subject.id());
      }
    }
    for (Edge edge : facts.edges()) {
      if (trusted.contains(edge.from())) {
        continue;
      }
      add(edge);
      String problem = PROBLEMS.get(edge.to());
      if (problem != null) {
        Subject unnamed = new Subject(Facts.WRITE, "a definition", "", "");
        effects.put(edge.from(), new Hazard(subjects.getOrDefault(edge.from(), unnamed), problem));
      } else if (edge.link() == Link.CAST) {
        add(ANY_CAST, edge.to());
      } else if (edge.from().startsWith("t")) {
        add(ANY_TYPE, edge.from());
      }
    }
  }

  private void add(String from, String to) {
    add(new Edge(from, to, Link.DEFINITION));
  }

  private void add(Edge edge) {
    edgesInto.computeIfAbsent(edge.to(), key -> new ArrayList<>()).add(edge);
  }

  private void spread(Map<String, Hazard> hazards, Set<Link> links) {
    Deque<Map.Entry<String, Hazard>> pending = new ArrayDeque<>(hazards.entrySet());
    while (!pending.isEmpty()) {
      Map.Entry<String, Hazard> next = pending.remove();
      for (Edge edge : edgesInto.getOrDefault(next.getKey(), List.of())) {
        if (links.contains(edge.link())
            && hazards.putIfAbsent(edge.from(), next.getValue()) == null) {
          pending.add(Map.entry(edge.from(), next.getValue()));
        }
      }
    }
  }
}
