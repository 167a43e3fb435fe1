package dev.readproof.sql;

import java.util.Set;

/** PostgreSQL's keywords, by what they may not be used for. */
public final class Keywords {
  /** Never a name, unless quoted or after AS or a dot. */
  public static final Set<String> RESERVED =
      words(
          """
          all analyse analyze and any array as asc asymmetric both case cast check collate column
          constraint create current_catalog current_date current_role current_time current_timestamp
          current_user default deferrable desc distinct do else end except false fetch for foreign
          from grant group having in initially intersect into lateral leading limit localtime
          localtimestamp not null offset on only or order placing primary references returning
          select session_user some symmetric table then to trailing true union unique user using
          variadic when where window with""");

  /** May name a function or a type, but not a table or a column. */
  public static final Set<String> FUNCTION_ONLY =
      words(
          """
          authorization binary collation concurrently cross current_schema freeze full ilike inner
          is isnull join left like natural notnull outer overlaps right similar tablesample
          verbose""");

  /** The first words of the statements that are no reads, less those that change rows. */
  public static final Set<String> COMMANDS =
      words(
          """
          abort alter analyse analyze begin call checkpoint close cluster comment commit copy create
          deallocate declare discard do drop end execute fetch grant import listen load lock move
          notify prepare reassign refresh reindex release repack reset revoke rollback savepoint
          security set start truncate unlisten vacuum wait""");

  private Keywords() {}

  /** The words of a text, which spaces and line breaks separate. */
  public static Set<String> words(String text) {
    return Set.of(text.replace('\n', ' ').split(" ", -1));
  }

  /** Whether the token may name a table, a column or an alias. */
  public static boolean isName(Token token) {
    return isFunctionName(token) && !FUNCTION_ONLY.contains(token.syntax());
  }

  public static boolean isFunctionName(Token token) {
    return token.isWordOrName() && !RESERVED.contains(token.syntax());
  }
}
