package dev.readproof.privileges.visibility;

import dev.readproof.catalog.Scope.Member;
import dev.readproof.privileges.Rule;
import java.util.List;

/**
 * A relation that would show the login something that it must not see, if it were granted.
 *
 * @param rule the id of the audit's rule. {@code personal-data} stands for a credential.
 * @param spelled the relation's name as SQL spells it
 * @param columns those that show it. With none, any column may.
 * @param others the other columns, if {@code columns} has any
 * @param origins the columns or tables that it shows. An empty name stands for any at all.
 * @param sources what it reads, if it is a view and one of its own columns is withheld
 */
public record Exposure(
    String rule,
    long oid,
    Member relation,
    String spelled,
    List<String> columns,
    List<Column> others,
    List<String> origins,
    List<Member> sources) {

  public record Column(String name, String spelled) {
    /** As GRANT takes them. */
    public static String list(List<Column> columns) {
      return String.join(", ", columns.stream().map(Column::spelled).toList());
    }
  }

  public Rule auditRule() {
    return Rule.of(rule);
  }

  public boolean isWhole() {
    return columns.isEmpty();
  }
}
