package dev.readproof.catalog;

import dev.readproof.sql.Lexer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A foreign key from {@code table} to {@code target}. Names are as SQL needs them, and columns pair
 * by position.
 *
 * @param root when {@code table} is a partition or a child, the table that it is folded into
 * @param definition as {@code pg_get_constraintdef} prints it; may be empty if it has no clauses
 * @param unique whether a row of the target has at most one row that refers to it
 * @param outgoing whether it starts at the table asked about, or at a partition of that
 * @param incoming whether it ends there
 */
public record ForeignKey(
    String name,
    String table,
    @Nullable String root,
    List<String> columns,
    String target,
    List<String> targetColumns,
    String definition,
    @Nullable String comment,
    boolean notNull,
    boolean unique,
    boolean outgoing,
    boolean incoming) {

  /** Whether it is a temporal key, which PostgreSQL has from 18. */
  public boolean period() {
    return definition.contains(", PERIOD " + columns.get(columns.size() - 1) + ")");
  }

  /** What follows the columns in the definition: actions, MATCH, DEFERRABLE, NOT VALID. */
  public String clauses() {
    return Lexer.tokens(definition).stream()
        .filter(token -> token.is(")"))
        .skip(1)
        .findFirst()
        .map(endOfTargetColumns -> definition.substring(endOfTargetColumns.end()).strip())
        .orElse("");
  }
}
