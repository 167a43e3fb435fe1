package dev.readproof.layers.ast.syntax;

import dev.readproof.sql.NameEncoding;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** What the FROM and WITH clauses of a statement show about its names, by token index. */
public final class Names {
  private final BitSet relations = new BitSet();
  private final BitSet declarations = new BitSet();
  private final Map<String, Set<String>> functionColumns = new HashMap<>();
  private boolean unnamedFunction;

  Names() {}

  /** Whether the name is that of a table or view that is read. */
  public boolean isRelation(int index) {
    return relations.get(index);
  }

  /** Whether the name is being given to an alias or a CTE. A bracket after it lists columns. */
  public boolean isDeclaration(int index) {
    return declarations.get(index);
  }

  /**
   * Whether {@code qualifier.field} may call {@code field} on a plain value. A function in FROM may
   * yield one; any other qualifier is a row.
   */
  public boolean mayCallOnScalar(String qualifier, String field) {
    Set<String> columns = functionColumns.get(key(qualifier));
    return unnamedFunction || (columns != null && !columns.contains(field));
  }

  void addRelation(int index) {
    relations.set(index);
  }

  void addDeclaration(int index) {
    declarations.set(index);
  }

  /** Scopes are not tracked, so a column counts only if every function of this alias has it. */
  void addFunction(String alias, Set<String> columns) {
    Set<String> earlier = functionColumns.putIfAbsent(key(alias), new HashSet<>(columns));
    if (earlier != null) {
      earlier.retainAll(columns);
    }
  }

  void addUnnamedFunction() {
    unnamedFunction = true;
  }

  /** The server's encoding is not known here, so aliases that may be the same are. */
  private static String key(String alias) {
    return NameEncoding.OTHER.key(alias.replace('İ', 'i'));
  }
}
