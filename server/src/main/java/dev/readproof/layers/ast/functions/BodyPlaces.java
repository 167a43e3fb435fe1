package dev.readproof.layers.ast.functions;

import dev.readproof.layers.ast.facts.Content;
import dev.readproof.layers.ast.facts.FunctionFacts.Parameter;
import dev.readproof.layers.ast.syntax.Tokens;
import dev.readproof.sql.Keywords;
import dev.readproof.sql.Token;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** What the words around a name show of it in a function's body, whose clauses are not parsed. */
final class BodyPlaces implements Uses.Places {
  private static final Set<String> BEFORE_RELATION = Keywords.words("from join only table , (");

  /** A function in FROM ends in one of these, or in a bracket. */
  private static final Set<String> END_OF_FUNCTION =
      Keywords.words(
          """
          ordinality user current_user session_user system_user current_role current_catalog
          current_schema current_date current_time current_timestamp localtime localtimestamp""");

  private final Tokens tokens;
  private final BitSet declarations;
  private final Set<String> introduced = new HashSet<>();
  private final Set<String> mayBeScalar = new HashSet<>();

  BodyPlaces(Tokens tokens, BitSet declarations, List<Parameter> parameters, boolean plainSql) {
    this.tokens = tokens;
    this.declarations = declarations;
    for (Parameter parameter : parameters) {
      boolean scalar = plainSql && parameter.content() != Content.ROW;
      (scalar ? mayBeScalar : introduced).add(parameter.name());
    }
    for (int i = 0; i < tokens.size(); i++) {
      if (tokens.get(i).isWordOrName() && !tokens.get(i + 1).is(".")) {
        (mayNameFunction(i) ? mayBeScalar : introduced).add(tokens.get(i).text());
      }
    }
  }

  private boolean mayNameFunction(int i) {
    int last = tokens.get(i - 1).is("as") ? i - 2 : i - 1;
    Token before = tokens.get(last);
    if (before.is(")") && !tokens.get(i + 1).is("(")) {
      // A subquery's bracket follows a keyword or a comma, and a call's follows its name.
      int opener = tokens.parent(last);
      Token head = tokens.get(opener - 1);
      return !tokens.get(opener + 1).is("select")
          || (head.isWordOrName() && !head.is("from") && !head.is("join") && !head.is("lateral"));
    }
    return tokens.get(i + 1).is("(") || END_OF_FUNCTION.contains(before.syntax());
  }

  @Override
  public boolean isDeclaration(int index) {
    return false;
  }

  @Override
  public boolean isRelation(int index) {
    return false;
  }

  @Override
  public boolean mayBeRelation(int index) {
    Token first = tokens.get(Uses.startOfName(tokens, index));
    return Keywords.isName(first)
        && BEFORE_RELATION.contains(tokens.get(Uses.startOfName(tokens, index) - 1).syntax())
        && !tokens.get(index + 1).is("(")
        && !tokens.get(index + 1).is(".");
  }

  @Override
  public boolean declaresVariable(int index) {
    return declarations.get(index);
  }

  @Override
  public boolean mayCallOnScalar(String qualifier, String field) {
    return mayBeScalar.contains(qualifier) || !introduced.contains(qualifier);
  }
}
