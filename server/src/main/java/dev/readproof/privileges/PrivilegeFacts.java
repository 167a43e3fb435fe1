package dev.readproof.privileges;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the audit's query answers. Every name is spelled as SQL needs it.
 *
 * @param login null if there is no such role
 * @param firstSuperuser the role that initdb made, which cannot be demoted
 */
public record PrivilegeFacts(
    @Nullable String login,
    String database,
    String version,
    String firstSuperuser,
    List<Step> steps,
    List<Fact> facts) {

  /** How the query names PUBLIC. A role of that name would come in quotes. */
  static final String PUBLIC = "-";

  /**
   * A membership that the login can use. A role is assumed if the login can become it.
   *
   * @param grantor null before PostgreSQL 16, where a membership has only one grant
   */
  public record Step(
      String member,
      boolean memberAssumed,
      String role,
      boolean assumed,
      boolean inherits,
      boolean sets,
      @Nullable String grantor) {}

  /**
   * One thing that {@code holder} has.
   *
   * @param basis how it has it: by a grant, as the owner, as an attribute and so on
   * @param grantor who must revoke it, if not the object's owner
   * @param target what follows ON in a REVOKE, where the kind and the object do not say
   * @param keep the columns to grant again after the table is revoked
   * @param origins the withheld columns or the tables that a relation shows
   * @param code what to look up in the reviews of extensions, which SQL cannot see
   */
  public record Fact(
      String rule,
      String basis,
      String holder,
      String kind,
      String object,
      @Nullable String privileges,
      @Nullable String grantor,
      boolean grantable,
      @Nullable String detail,
      @Nullable String target,
      @Nullable String keep,
      @Nullable List<String> origins,
      @Nullable Code code) {}

  /**
   * An extension, or one function, as the catalog spells it.
   *
   * @param library the base name of the library of a function in C
   * @param function null for a whole extension
   */
  public record Code(
      @Nullable String extension,
      @Nullable String library,
      @Nullable String function,
      int argumentCount,
      @Nullable String symbol) {}

  /** A role's name as GRANT takes it. */
  static String spelled(String role) {
    return role.equals(PUBLIC) ? "PUBLIC" : role;
  }
}
