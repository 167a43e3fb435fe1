package dev.readproof.layers.ast.functions;

import dev.readproof.layers.ast.facts.CatalogObject;
import dev.readproof.layers.ast.facts.Facts;
import dev.readproof.layers.ast.facts.Question;
import dev.readproof.layers.ast.facts.SecretRow;
import dev.readproof.layers.ast.functions.Hazard.Problem;
import dev.readproof.layers.ast.functions.PrivateSources.Columns;
import java.util.List;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Throws a {@link Hazard} at a read of the private columns of a system relation. Its other columns
 * may be read.
 *
 * @param shared whether callers must not see each other's SQL
 */
record PrivateRelationCheck(Facts facts, boolean shared) {
  /** For a relation that some SQL names. */
  void inText(CatalogObject relation, SqlCode code, Route route) {
    Columns columns = privateColumns(relation);
    if (columns == null) {
      return;
    }
    ColumnMentions mentions =
        new ColumnMentions(code, relation, columns.names(), new NameResolver(facts, route.scope()));
    if (mentions.readsUnseen()) {
      refuse(relation, columns, route, rows -> false);
    } else if (!mentions.places.isEmpty()) {
      refuse(relation, columns, route, new RowFilter(code, mentions)::leavesOut);
    }
  }

  /** For a relation that a view, a policy or a BEGIN ATOMIC body reads. */
  void inDefinition(CatalogObject relation, CatalogObject owner, Route route) {
    Columns columns = privateColumns(relation);
    if (columns != null
        && facts.ask(Question.COLUMNS_READ, owner.oid()).stream()
            .anyMatch(
                it -> it.relation() == relation.oid() && columns.names().contains(it.name()))) {
      refuse(relation, columns, route, rows -> false);
    }
  }

  /** For a relation of which every column is read. */
  void whole(CatalogObject relation, Route route) {
    Columns columns = privateColumns(relation);
    if (columns != null) {
      refuse(relation, columns, route, rows -> false);
    }
  }

  /** Whether each read of it is judged here, by its columns rather than by its definition. */
  boolean guards(CatalogObject relation) {
    return privateColumns(relation) != null;
  }

  private @Nullable Columns privateColumns(CatalogObject relation) {
    Columns columns = PrivateSources.of(relation);
    if (columns == null || columns.problem() != Problem.OTHERS_SQL) {
      return columns;
    }
    return shared
            && (relation.builtIn()
                || facts
                    .ask(Question.EXTENSION_OF_RELATION, relation.oid())
                    .contains(PrivateSources.STATEMENTS))
        ? columns
        : null;
  }

  private void refuse(
      CatalogObject relation, Columns columns, Route route, Predicate<List<SecretRow>> leavesOut) {
    Problem problem = columns.problem();
    if (problem == Problem.SECRET_SETTING || problem == Problem.SECRET_SAMPLE) {
      new SecretRows(facts).check(problem, relation, route, leavesOut);
    } else {
      String names = String.join(", ", new TreeSet<>(columns.names()));
      throw new Hazard(route, relation, problem, "Withheld: " + names + ".");
    }
  }
}
