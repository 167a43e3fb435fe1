package dev.readproof.privileges.access;

import static java.util.stream.Collectors.toMap;

import dev.readproof.privileges.access.Difference.Kind;
import dev.readproof.privileges.access.LoginAccess.Query;
import dev.readproof.privileges.access.LoginAccess.Relation;
import dev.readproof.privileges.access.LoginAccess.RowPolicy;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How access differs from a baseline's. Whatever has changed in a way that may show more is more.
 */
public final class AccessChange {
  private final Map<Kind, List<String>> names = new EnumMap<>(Kind.class);
  private final boolean sameVersion;
  private String prefix = "";

  private AccessChange(boolean sameVersion) {
    this.sameVersion = sameVersion;
  }

  /** The differences, gravest first. There are none if the logins can do the same. */
  public static List<Difference> between(Baseline baseline, Access now) {
    Access before = baseline.access();
    if (before == null) {
      return List.of(new Difference(Kind.NO_INVENTORY, List.of(baseline.file().toString())));
    }
    AccessChange change = new AccessChange(before.postgres() == now.postgres());
    change.sets(before.rights(), now.rights(), Kind.MORE_RIGHTS, Kind.FEWER_RIGHTS);
    for (LoginAccess login : now.logins()) {
      change.prefix = now.logins().size() > 1 ? login.name() + ": " : "";
      change.login(counterpart(login, before, now), login);
    }
    return change.names.entrySet().stream()
        .map(it -> new Difference(it.getKey(), it.getValue()))
        .toList();
  }

  /** Production may have another name for the one login that was tested. */
  private static @Nullable LoginAccess counterpart(LoginAccess login, Access before, Access now) {
    boolean onlyOne = before.logins().size() == 1 && now.logins().size() == 1;
    return before.logins().stream()
        .filter(each -> onlyOne || each.name().equals(login.name()))
        .findAny()
        .orElse(null);
  }

  private void login(@Nullable LoginAccess before, LoginAccess now) {
    if (before == null) {
      add(Kind.NEW_LOGINS, now.name());
      return;
    }
    sets(before.attributes(), now.attributes(), Kind.MORE_ATTRIBUTES, Kind.FEWER_ATTRIBUTES);
    sets(before.memberships(), now.memberships(), Kind.MORE_ROLES, Kind.FEWER_ROLES);
    sets(columns(before), columns(now), Kind.MORE_COLUMNS, Kind.FEWER_COLUMNS);
    sets(code(before), code(now), Kind.MORE_FUNCTIONS, Kind.FEWER_FUNCTIONS);
    Map<String, Relation> earlier =
        before.relations().stream().collect(toMap(Relation::name, each -> each));
    for (Relation relation : now.relations()) {
      Relation old = earlier.get(relation.name());
      if (old != null) {
        policies(relation.name(), old.policies(), relation.policies());
        query(relation.name(), old.query(), relation.query());
      }
    }
  }

  private void policies(
      String table, @Nullable List<RowPolicy> before, @Nullable List<RowPolicy> now) {
    if (before == null || now == null) {
      if (before != null || now != null) {
        add(now == null ? Kind.WIDER_POLICIES : Kind.NARROWER_POLICIES, table);
      }
      return;
    }
    if (unknown(before) || unknown(now)) {
      add(Kind.LOCKED, table);
      return;
    }
    boolean wider =
        !conditions(before, true).containsAll(conditions(now, true))
            || !conditions(now, false).containsAll(conditions(before, false));
    boolean same =
        conditions(before, true).equals(conditions(now, true))
            && conditions(before, false).equals(conditions(now, false));
    if (!same) {
      add(wider ? Kind.WIDER_POLICIES : Kind.NARROWER_POLICIES, table);
    }
  }

  private static boolean unknown(List<RowPolicy> policies) {
    return policies.stream().anyMatch(policy -> policy.condition() == null);
  }

  private static Set<String> conditions(List<RowPolicy> policies, boolean permissive) {
    Set<String> conditions = new HashSet<>();
    policies.stream()
        .filter(each -> each.permissive() == permissive)
        .forEach(each -> conditions.add(String.valueOf(each.condition())));
    return conditions;
  }

  private void query(String view, @Nullable Query before, @Nullable Query now) {
    if (before == null || now == null) {
      if (before != null || now != null) {
        add(Kind.CHANGED_VIEWS, view);
      }
    } else if (before.asCaller() != now.asCaller() || !before.reads().equals(now.reads())) {
      add(Kind.CHANGED_VIEWS, view);
    } else if (before.hash() == null || now.hash() == null) {
      add(Kind.LOCKED, view);
    } else if (sameVersion && !before.hash().equals(now.hash())) {
      add(Kind.CHANGED_VIEWS, view);
    } else if (!Objects.equals(before.portableHash(), now.portableHash())) {
      add(Kind.OTHER_VERSION, view);
    }
  }

  private static List<String> columns(LoginAccess login) {
    return login.relations().stream()
        .flatMap(
            relation -> relation.columns().stream().map(column -> relation.name() + "." + column))
        .toList();
  }

  private static List<String> code(LoginAccess login) {
    List<String> code = new ArrayList<>();
    login.functions().forEach(each -> code.add(each.words()));
    login.extensions().forEach(each -> code.add("those of " + each));
    return code;
  }

  private void sets(List<String> before, List<String> now, Kind more, Kind fewer) {
    Set<String> had = new HashSet<>(before);
    Set<String> has = new HashSet<>(now);
    now.stream().filter(each -> !had.contains(each)).forEach(each -> add(more, each));
    before.stream().filter(each -> !has.contains(each)).forEach(each -> add(fewer, each));
  }

  private void add(Kind kind, String name) {
    names.computeIfAbsent(kind, key -> new ArrayList<>()).add(prefix + name);
  }
}
