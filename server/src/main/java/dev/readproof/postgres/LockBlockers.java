package dev.readproof.postgres;

import dev.readproof.json.Json;
import dev.readproof.sql.Lexer;
import dev.readproof.sql.Token;
import dev.readproof.text.ShortList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Names who stood in the way of a read. It never shows another session's SQL. */
final class LockBlockers {
  private static final int MAX_NAMED = 3;

  /**
   * A session that holds or awaits an exclusive lock.
   *
   * @param reachedBy the names under which a query can meet the locked table
   * @param table null if this login may not read it
   * @param waitsFor the processes in its way, if it is still waiting
   */
  public record Blocker(
      List<String> reachedBy,
      @Nullable String table,
      int pid,
      @Nullable String login,
      @Nullable String application,
      @Nullable String waitsFor) {}

  private LockBlockers() {}

  /** From the answer to {@code lock-blockers.sql}. */
  static String describe(String json, String sql) {
    List<Blocker> all = Json.readList(Blocker.class, json);
    if (all.isEmpty()) {
      return "The lock has been released since. Try again.";
    }
    Set<String> names =
        Lexer.readableTokens(sql).stream().map(Token::text).collect(Collectors.toSet());
    List<Blocker> met =
        all.stream().filter(blocker -> !Collections.disjoint(blocker.reachedBy(), names)).toList();
    List<String> named =
        (met.isEmpty() ? all : met).stream().map(LockBlockers::describe).distinct().toList();
    return (met.isEmpty() ? "It may be blocked by " : "It is blocked by ")
        + ShortList.of(named, MAX_NAMED)
        + ". Try again later.";
  }

  private static String describe(Blocker blocker) {
    String who = blocker.pid() == 0 ? "a prepared transaction" : "process " + blocker.pid();
    if (blocker.login() != null) {
      String application = blocker.application();
      who += " (login " + blocker.login() + (application == null ? ")" : ", " + application + ")");
    }
    String lock =
        " an ACCESS EXCLUSIVE lock" + (blocker.table() == null ? "" : " on " + blocker.table());
    return blocker.waitsFor() == null
        ? who + ", which holds" + lock
        : who + ", which waits behind process " + blocker.waitsFor() + " for" + lock;
  }
}
