package dev.readproof.layers.ast.syntax;

import dev.readproof.layers.ast.syntax.NamePlaces.Item;
import dev.readproof.sql.Keywords;
import dev.readproof.sql.NameEncoding;
import dev.readproof.sql.Token;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the clauses of a statement show about its names, by token index. */
public final class Names {
  /** A table, view or CTE that is read. Without an alias, it goes by its own name. */
  public record Relation(@Nullable String schema, String name, Token alias) {}

  /** SQL's special forms, which without an alias go by a name that the text does not show. */
  private static final Set<String> RENAMED = Keywords.words("rows treat trim extract");

  private final Tokens tokens;
  private final NamePlaces places;
  private final BitSet relations = new BitSet();
  private final BitSet declarations = new BitSet();
  private final Map<String, Set<String>> functionColumns = new HashMap<>();
  private boolean unnamedFunction;

  Names(Tokens tokens, NamePlaces places) {
    this.tokens = tokens;
    this.places = places;
    for (Item table : places.tables()) {
      relations.set(table.name());
      declare(table.alias());
      // SYSTEM_USER is a table's name up to PostgreSQL 15, and a function from 16.
      if (tokens.get(table.name()).is("system_user")) {
        addFunction(table);
      }
    }
    for (Item function : places.functions()) {
      declare(function.alias());
      addFunction(function);
    }
    for (int name : places.declarations()) {
      declare(name);
    }
  }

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
    Set<String> columns = functionColumns.get(NameEncoding.keyInAny(qualifier));
    return unnamedFunction || (columns != null && !columns.contains(field));
  }

  public List<Relation> relations() {
    return places.tables().stream().map(this::relation).toList();
  }

  /** The names that select lists give to their columns. */
  public List<String> labels() {
    return places.labels().stream()
        .filter(label -> label != NamePlaces.NONE)
        .map(label -> tokens.get(label).text())
        .toList();
  }

  private Relation relation(Item table) {
    int name = table.name();
    String schema = tokens.get(name - 1).is(".") ? tokens.get(name - 2).text() : null;
    int alias = table.alias() == NamePlaces.NONE ? name : table.alias();
    return new Relation(schema, tokens.get(name).text(), tokens.get(alias));
  }

  private void declare(int name) {
    if (name != NamePlaces.NONE) {
      declarations.set(name);
    }
  }

  private void addFunction(Item function) {
    Token first = tokens.get(function.name());
    if (function.alias() != NamePlaces.NONE) {
      addFunction(function.alias(), columnNames(function.alias() + 1));
    } else if (Keywords.isName(first) && !RENAMED.contains(first.syntax())) {
      addFunction(new Cursor(tokens, function.name(), tokens.size()).qualifiedName(), Set.of());
    } else {
      unnamedFunction = true;
    }
  }

  /** Scopes are not tracked, so a column counts only if every function of this name has it. */
  private void addFunction(int name, Set<String> columns) {
    Set<String> earlier =
        functionColumns.putIfAbsent(
            NameEncoding.keyInAny(tokens.get(name).text()), new HashSet<>(columns));
    if (earlier != null) {
      earlier.retainAll(columns);
    }
  }

  private Set<String> columnNames(int bracket) {
    Set<String> columns = new HashSet<>();
    int end = tokens.get(bracket).is("(") ? tokens.after(bracket) - 1 : bracket;
    for (int i = bracket + 1; i < end; i = tokens.after(i)) {
      if (i == bracket + 1 || tokens.get(i - 1).is(",")) {
        columns.add(tokens.get(i).text());
      }
    }
    return columns;
  }
}
