package dev.readproof.layers.ast.functions;

import dev.readproof.layers.ast.facts.Content;
import dev.readproof.layers.ast.facts.FunctionFacts;
import dev.readproof.layers.ast.facts.FunctionFacts.Parameter;
import dev.readproof.layers.ast.facts.Question;
import dev.readproof.layers.ast.facts.RelationFacts;
import dev.readproof.layers.ast.functions.CallSite.Argument;
import dev.readproof.layers.ast.functions.PlainFromClauses.Table;
import dev.readproof.layers.ast.syntax.Tokens;
import dev.readproof.sql.Keywords;
import dev.readproof.sql.Token;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Rules out a function that PostgreSQL could not choose for a call: because a column of that name
 * comes first, or because one side is text and the other is not. In any doubt it rules out nothing.
 */
final class OverloadFilter {
  private static final Set<String> TEXT_TYPES = Keywords.words("text varchar");
  private static final Set<String> PLAIN_TYPES =
      Keywords.words(
          """
          bigint bool boolean date decimal float float4 float8 int int2 int4 int8 integer interval
          numeric real regproc regprocedure smallint timestamp timestamptz uuid""");

  private final SqlCode code;
  private final Tokens tokens;
  private final NameResolver names;
  private @Nullable PlainFromClauses fromClauses;

  OverloadFilter(SqlCode code, NameResolver names) {
    this.code = code;
    this.names = names;
    tokens = code.tokens();
  }

  /** Whether {@code table.name} is a column. */
  boolean isColumn(NameUse field) {
    int qualifier = field.token() - 2;
    return !tokens.get(qualifier - 1).is(".")
        && !columns(tokens.get(qualifier).text(), field.token()).isEmpty();
  }

  /** Holds only while nobody has added an implicit cast between built-in types. */
  boolean cannotTake(FunctionFacts function, CallSite call) {
    for (Argument argument : call.arguments == null ? List.<Argument>of() : call.arguments) {
      List<Parameter> takers = CallSite.takers(argument, function);
      Content wanted = takers.size() == 1 ? takers.get(0).content() : Content.ANYTHING;
      if ((wanted == Content.TEXT || wanted == Content.PLAIN)
          && content(argument) == (wanted == Content.TEXT ? Content.PLAIN : Content.TEXT)) {
        return true;
      }
    }
    return false;
  }

  private Content content(Argument argument) {
    int start = argument.start();
    Token first = tokens.get(start);
    int last = tokens.get(start + 1).is(".") && first.isWordOrName() ? start + 2 : start;
    int next = tokens.after(last);
    if (next == argument.end()) {
      if (first.kind() == Token.Kind.NUMBER || first.is("true") || first.is("false")) {
        return Content.PLAIN;
      }
      // SYSTEM_USER is a call from PostgreSQL 16.
      boolean isName = Keywords.isName(first) && !first.is("system_user");
      return isName ? contentOfName(start, last) : Content.ANYTHING;
    }
    // No built-in string type takes an array, and text is no array of numbers.
    if (first.is("array") && tokens.after(start + 1) == argument.end()) {
      return Content.PLAIN;
    }
    boolean cast = tokens.get(next).is("::") && next + 2 == argument.end();
    return cast && first.kind() != Token.Kind.OPERATOR && !first.is("not")
        ? contentOfType(tokens.get(next + 1))
        : Content.ANYTHING;
  }

  private static Content contentOfType(Token type) {
    if (PLAIN_TYPES.contains(type.syntax())) {
      return Content.PLAIN;
    }
    return TEXT_TYPES.contains(type.syntax()) ? Content.TEXT : Content.ANYTHING;
  }

  /** A column, a parameter or a variable. All that the name may be must agree. */
  private Content contentOfName(int start, int last) {
    String name = tokens.get(last).text();
    Set<Content> all = columns(start == last ? null : tokens.get(start).text(), last);
    if (start == last && fromClauses().tablesAt(last) != null) {
      code.parameters().stream()
          .filter(parameter -> parameter.name().equals(name))
          .forEach(parameter -> all.add(parameter.content()));
      code.declarations().stream()
          .filter(i -> tokens.get(i).text().equals(name))
          .filter(i -> tokens.get(i - 1).is("declare") || tokens.get(i - 1).is(";"))
          .forEach(
              i ->
                  all.add(
                      tokens.get(i + 2).is("[")
                          ? Content.ANYTHING
                          : contentOfType(tokens.get(i + 1))));
    }
    return all.size() == 1 ? all.iterator().next() : Content.ANYTHING;
  }

  /** What the columns hold that the name at a token surely denotes. */
  private Set<Content> columns(@Nullable String qualifier, int token) {
    Set<Content> found = EnumSet.noneOf(Content.class);
    String name = tokens.get(token).text();
    List<Table> tables = fromClauses().tablesAt(token);
    if (tables == null || names.scope().spellings(name).size() > 1) {
      return found;
    }
    for (Table table : tables) {
      if (qualifier == null || qualifier.equals(table.alias())) {
        List<RelationFacts> relations =
            names.first(Question.RELATION_NAMED, table.schema(), table.name());
        if (relations.size() != 1) {
          return EnumSet.noneOf(Content.class);
        }
        found.addAll(names.facts().ask(Question.COLUMN, relations.get(0).subject().oid(), name));
      }
    }
    return found;
  }

  private PlainFromClauses fromClauses() {
    if (fromClauses == null) {
      fromClauses = new PlainFromClauses(code);
    }
    return fromClauses;
  }
}
