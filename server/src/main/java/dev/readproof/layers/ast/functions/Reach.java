package dev.readproof.layers.ast.functions;

import dev.readproof.extensions.Conduct;
import dev.readproof.layers.ast.facts.Facts;
import dev.readproof.layers.ast.facts.FunctionFacts;
import dev.readproof.layers.ast.facts.Links;
import dev.readproof.layers.ast.facts.OperatorFacts;
import dev.readproof.layers.ast.facts.Question;
import dev.readproof.layers.ast.facts.RelationFacts;
import dev.readproof.layers.ast.facts.Subject;
import dev.readproof.layers.ast.facts.TypeFacts;
import dev.readproof.layers.ast.facts.TypeHook;
import dev.readproof.layers.ast.facts.TypeHook.Trigger;
import dev.readproof.layers.ast.functions.Hazard.Problem;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * One search, from some SQL through all the definitions that it may use. {@link FunctionCheck}
 * judges each function on the way, and the first {@link Hazard} ends the search.
 */
final class Reach {
  private static final Subject EVERY_QUERY =
      new Subject(0, "implicit cast or default ordering of a built-in type", "", "");

  /** An operator that shares a built-in's symbol, and waits for a value of its own type. */
  private record Waiting(OperatorFacts operator, Route route) {}

  private final Facts facts;
  private final FunctionCheck functions;
  private final List<TypeHook> hooks = new ArrayList<>();

  /** A queue rather than recursion, since definitions may nest to any depth. */
  private final Deque<Runnable> pending = new ArrayDeque<>();

  private final Set<List<?>> seen = new HashSet<>();
  private final Set<Long> valueTypes = new HashSet<>();
  private final List<Waiting> waitingForType = new ArrayList<>();
  private final List<Runnable> waitingForCast = new ArrayList<>();
  private boolean hasCast;

  private final Set<Long> securedTables = new LinkedHashSet<>();
  private boolean readsUnknownTables;
  private boolean mayKeepState;

  Reach(Facts facts, AllowedFunctions allowed, Bodies bodies, GivenText given) {
    this.facts = facts;
    functions = new FunctionCheck(this, facts, allowed, bodies, given);
    hooks.addAll(facts.ask(Question.CASTS));
    hooks.addAll(facts.ask(Question.ORDERINGS));
  }

  /**
   * Follows all that is pending. Throws a {@link Hazard}, or says on what terms the SQL may run.
   */
  PolicyVerdict finish(Route top) {
    for (TypeHook hook : hooks) {
      if (hook.trigger() == Trigger.EVERY_QUERY) {
        pending.add(() -> hook(hook, top.through(null, EVERY_QUERY, false)));
      }
    }
    do {
      drain();
    } while (waitingForType.removeIf(this::wakes));
    PolicyVerdict verdict =
        new PolicyVerdict(
            null, readsUnknownTables ? null : List.copyOf(securedTables), mayKeepState);

    // PostgreSQL should pick none of these. That spares the connection, but excuses no effect.
    for (int i = 0; i < waitingForType.size(); i++) {
      operator(waitingForType.get(i).operator, waitingForType.get(i).route);
      drain();
    }
    return verdict;
  }

  private void drain() {
    while (!pending.isEmpty()) {
      pending.remove().run();
    }
  }

  private boolean wakes(Waiting waiting) {
    List<Long> needed = waiting.operator.needsTypes();
    boolean wakes = needed.isEmpty() || !Collections.disjoint(needed, valueTypes);
    if (wakes) {
      operator(waiting.operator, waiting.route);
    }
    return wakes;
  }

  /** Does the work later, unless it has been done for the same thing on a like route. */
  void once(String kind, Object id, Route route, Runnable work) {
    if (seen.add(List.of(kind, id, route.scope().key(), route.callersText()))) {
      pending.add(work);
    }
  }

  void readsUnknownTables() {
    readsUnknownTables = true;
  }

  void mayKeepState() {
    mayKeepState = true;
  }

  void code(SqlCode code, Route route) {
    if (code.uses().hasCast && !hasCast) {
      hasCast = true;
      pending.addAll(waitingForCast);
    }
    NameResolver names = new NameResolver(facts, route.scope());
    OverloadFilter filter = new OverloadFilter(code, names);
    for (NameUse use : code.uses().all) {
      switch (use.kind()) {
        case RELATION -> {
          for (RelationFacts it : names.first(Question.RELATION_NAMED, use.schema(), use.name())) {
            relation(it, route.through(use, it.subject(), false));
          }
        }
        case TYPE -> {
          for (TypeFacts it : names.first(Question.TYPE_NAMED, use.schema(), use.name())) {
            type(it, true, route.through(use, it.subject(), false));
          }
        }
        case OPERATOR -> {
          for (OperatorFacts it : names.all(Question.OPERATOR_NAMED, use.schema(), use.name())) {
            Waiting waiting = new Waiting(it, route.through(use, it.subject(), false));
            if (use.schema() != null) {
              operator(it, waiting.route);
            } else {
              waitingForType.add(waiting);
            }
          }
        }
        case CALL, ROW_FIELD -> call(new CallSite(code, use), names, filter, route);
      }
    }
  }

  private void call(CallSite call, NameResolver names, OverloadFilter filter, Route route) {
    List<FunctionFacts> overloads = names.overloads(call);
    for (FunctionFacts it : overloads) {
      // Ruling one out takes more facts, which a function that is known to be harmless can spare.
      boolean ruledOut =
          KnownFunctions.conduct(it) != Conduct.HARMLESS
              && (call.use.kind() == NameUse.Kind.ROW_FIELD
                  ? filter.isColumn(call.use)
                  : overloads.size() > 1 && builtInCastsAreStock() && filter.cannotTake(it, call));
      if (!ruledOut) {
        functions.check(it, call, route.through(call.use, it.subject(), it.isVolatile()));
      }
    }
  }

  private boolean builtInCastsAreStock() {
    return hooks.stream().noneMatch(it -> it.trigger() == Trigger.EVERY_QUERY && it.family() == 0);
  }

  void function(FunctionFacts function, Route route) {
    functions.check(function, null, route);
  }

  void relation(RelationFacts relation, Route from) {
    // A caller cannot pass anything to a view or a policy.
    Route route = from.with(Route.NEVER);
    Subject subject = relation.subject();
    once(
        "relation",
        subject.oid(),
        route,
        () -> {
          if (relation.rowSecurity()) {
            securedTables.add(subject.oid());
          }
          if (relation.holdsAnyType()) {
            anyType(route);
          }
          hooksOn(relation.rowType(), false, route);
          links(subject, relation.links(), route);
        });
  }

  private void operator(OperatorFacts operator, Route route) {
    Subject subject = operator.subject();
    Route inside = route.intoParts(operator.ofExtension());
    once("operator", subject.oid(), inside, () -> links(subject, operator.links(), inside));
  }

  private void family(long oid, Route from) {
    Route route = from.with(Route.NEVER);
    for (Links members : facts.ask(Question.FAMILY, oid)) {
      once("family", oid, route, () -> links(EVERY_QUERY, members, route));
    }
  }

  /** Follows all that the definition of {@code owner} refers to. */
  void links(Subject owner, Links links, Route route) {
    boolean isView = owner.kind().equals("view");
    if (links.writes()) {
      throw new Hazard(route, owner, isView ? Problem.LOCKING_VIEW : Problem.WRITES);
    }
    for (long oid : links.functions()) {
      for (FunctionFacts function : facts.ask(Question.FUNCTION, oid)) {
        if (isView) {
          functions.checkInView(function, owner, route);
        } else {
          function(function, route);
        }
      }
    }
    for (long oid : links.relations()) {
      if (oid != owner.oid()) {
        facts.ask(Question.RELATION, oid).forEach(relation -> relation(relation, route));
      }
    }
    for (long oid : links.operators()) {
      facts.ask(Question.OPERATOR, oid).forEach(operator -> operator(operator, route));
    }
    links.families().forEach(oid -> family(oid, route));
    links.types().forEach(oid -> type(oid, false, route));
  }

  /** A value has this type, or else the SQL names it, which can also cast to it. */
  void type(long oid, boolean named, Route route) {
    if (Subject.isBuiltIn(oid)) {
      hooksOn(oid, named, route);
    } else {
      facts.ask(Question.TYPE, oid).forEach(type -> type(type, named, route));
    }
  }

  void type(TypeFacts type, boolean named, Route from) {
    // A cast or a domain's check takes whatever the caller gives it.
    Route route = from.with(Route.ALWAYS);
    once(
        named ? "named type" : "type",
        type.subject().oid(),
        route,
        () -> {
          hooksOn(type.subject().oid(), named, route);
          type.parts().forEach(part -> type(part, named, route));
          links(type.subject(), type.links(), route);
          if (type.input() != 0) {
            facts.ask(Question.FUNCTION, type.input()).forEach(functions::checkTypeInput);
          }
        });
  }

  /** A value whose type no SQL shows can still be sorted, or turned into JSON. */
  void anyType(Route route) {
    hooks.stream().filter(TypeHook::servesAnyType).forEach(hook -> hook(hook, route));
  }

  private void hooksOn(long type, boolean named, Route route) {
    valueTypes.add(type);
    for (TypeHook hook : hooks) {
      if (type == 0
          || !hook.types().contains(type)
          || (hook.trigger() == Trigger.NAMED && !named)) {
        continue;
      }
      if (hook.trigger() == Trigger.VALUE_AND_CAST && !hasCast) {
        waitingForCast.add(() -> hook(hook, route));
      } else {
        hook(hook, route);
      }
    }
  }

  private void hook(TypeHook hook, Route from) {
    Route route = from.with(Route.ALWAYS).intoParts(hook.ofExtension());
    if (hook.family() != 0) {
      family(hook.family(), route);
    } else if (hook.function() != 0) {
      facts.ask(Question.FUNCTION, hook.function()).forEach(function -> function(function, route));
    }
  }
}
