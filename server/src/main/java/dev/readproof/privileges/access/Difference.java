package dev.readproof.privileges.access;

import dev.readproof.json.Json;
import dev.readproof.text.ShortList;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** One way in which access differs from a baseline's, with all the objects that it concerns. */
public record Difference(Kind kind, List<String> names) {
  private static final int MAX_NAMES_IN_A_SENTENCE = 8;

  /** What a difference means for the claim that a login can do no more than before. */
  public enum Direction {
    MORE,
    UNKNOWN,
    LESS
  }

  /** Gravest first. Each has its words for one object, and for several. */
  public enum Kind {
    NEW_LOGINS(Direction.MORE, "login is new", "logins are new"),
    MORE_ATTRIBUTES(Direction.MORE, "more attribute is held", "more attributes are held"),
    MORE_RIGHTS(Direction.MORE, "more right fails the audit", "more rights fail the audit"),
    MORE_COLUMNS(Direction.MORE, "more column is readable", "more columns are readable"),
    WIDER_POLICIES(
        Direction.MORE,
        "table's row-level security may show more",
        "tables' row-level security may show more"),
    CHANGED_VIEWS(
        Direction.MORE,
        "view has changed, and may show more",
        "views have changed, and may show more"),
    MORE_ROLES(Direction.MORE, "more role's rights are held", "more roles' rights are held"),
    MORE_FUNCTIONS(Direction.MORE, "more function can be run", "more functions can be run"),
    NO_INVENTORY(
        Direction.UNKNOWN,
        "baseline has no inventory of access to compare with",
        "baselines have no inventory of access to compare with"),
    LOCKED(
        Direction.UNKNOWN,
        "definition was locked, and could not be compared",
        "definitions were locked, and could not be compared"),
    OTHER_VERSION(
        Direction.UNKNOWN,
        "view reads the same columns, but its text cannot be compared with another PostgreSQL version's",
        "views read the same columns, but their text cannot be compared with another PostgreSQL version's"),
    FEWER_ATTRIBUTES(
        Direction.LESS, "attribute is no longer held", "attributes are no longer held"),
    FEWER_RIGHTS(
        Direction.LESS, "right no longer fails the audit", "rights no longer fail the audit"),
    FEWER_COLUMNS(Direction.LESS, "column is no longer readable", "columns are no longer readable"),
    NARROWER_POLICIES(
        Direction.LESS,
        "table's row-level security shows less",
        "tables' row-level security shows less"),
    FEWER_ROLES(
        Direction.LESS, "role's rights are no longer held", "roles' rights are no longer held"),
    FEWER_FUNCTIONS(
        Direction.LESS, "function can no longer be run", "functions can no longer be run");

    private final Direction direction;
    private final String one;
    private final String several;

    Kind(Direction direction, String one, String several) {
      this.direction = direction;
      this.one = one;
      this.several = several;
    }
  }

  public Direction direction() {
    return kind.direction;
  }

  /** Such as "2 more columns are readable: public.t.a, public.t.b." */
  public String sentence() {
    return "%d %s: %s."
        .formatted(
            names.size(),
            names.size() == 1 ? kind.one : kind.several,
            ShortList.of(names, MAX_NAMES_IN_A_SENTENCE));
  }

  /** As the reports for programs hold it. */
  public Map<String, Object> json() {
    return Json.object(
        "kind", kind.name().toLowerCase(Locale.ROOT).replace('_', '-'),
        "direction", kind.direction.name().toLowerCase(Locale.ROOT),
        "message", sentence(),
        "names", names);
  }
}
