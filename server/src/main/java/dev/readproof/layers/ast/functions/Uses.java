package dev.readproof.layers.ast.functions;

import dev.readproof.layers.ast.functions.NameUse.Kind;
import dev.readproof.layers.ast.syntax.Names;
import dev.readproof.layers.ast.syntax.Tokens;
import dev.readproof.sql.Keywords;
import dev.readproof.sql.Token;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Everything in the catalog that a text may use. It comes from the tokens, not from a tree, so no
 * clause can be missed. A name counts as all that it could be, until its place rules that out.
 */
final class Uses {
  private static final Set<String> BEFORE_VALUE =
      Keywords.words(", ( [ select where having on and or not when then else from distinct");
  private static final Set<String> AFTER_STAR = Keywords.words(", ) from");
  private static final Set<String> CASTS = Keywords.words(":: cast " + ImpliedNames.JSON_FORMS);

  final List<NameUse> all = new ArrayList<>();
  boolean hasCast;
  private final Tokens tokens;
  private final @Nullable Names names;

  /** {@code names} is null for a function's body, whose clauses are not parsed. */
  Uses(Tokens tokens, @Nullable Names names) {
    this.tokens = tokens;
    this.names = names;
    for (int i = 0; i < tokens.size(); i++) {
      Token token = tokens.get(i);
      // SUBSTRING(a FOR b) casts b to an integer.
      hasCast |= CASTS.contains(token.syntax()) || (token.is("for") && isWithin("substring", i));
      if (token.kind() == Token.Kind.OPERATOR) {
        operator(i);
      } else if (token.isWordOrName()) {
        word(i);
      } else if (tokens.isNationalString(i)) {
        ImpliedNames.addUses("nchar", i, all);
      }
    }
  }

  private void operator(int i) {
    boolean allColumns =
        AFTER_STAR.contains(tokens.get(i + 1).syntax()) && !isWithin("operator", i) && isStar(i);
    if (!allColumns) {
      add(Kind.OPERATOR, schema(i), i, NameUse.ANY);
    }
  }

  private boolean isStar(int i) {
    return tokens.get(i).is("*") && !tokens.get(i - 1).is("using");
  }

  private boolean isWithin(String keyword, int i) {
    return tokens.get(tokens.parent(i) - 1).is(keyword);
  }

  private void word(int i) {
    if (names != null && names.isDeclaration(i)) {
      return;
    }
    if (names == null || names.isRelation(i)) {
      add(Kind.RELATION, schema(i), i, NameUse.ANY);
      // SYSTEM_USER is a call from PostgreSQL 16, in FROM too.
      if (names != null && !tokens.get(i).is("system_user")) {
        return;
      }
    }
    Token token = tokens.get(i);
    ImpliedNames.addUses(token.text(), i, all);
    if (!Keywords.isFunctionName(token)) {
      return;
    }
    // A PL/pgSQL variable may be named by a word that SQL reserves, and its type follows.
    if (names == null || mayBeType(i)) {
      add(Kind.TYPE, null, i, NameUse.ANY);
    }
    // TREAT(value AS name) is pg_catalog.name(value).
    if (isWithin("treat", i)) {
      add(Kind.CALL, "pg_catalog", i, 1);
      for (String type : ImpliedNames.types(token.text())) {
        all.add(new NameUse(Kind.CALL, "pg_catalog", type, 1, i));
      }
    }
    if (isTypeOnly(i)) {
      return;
    }
    if (tokens.get(i + 1).is("(")) {
      call(i);
    } else if (tokens.get(i - 1).is(".")) {
      field(i);
    }
  }

  private boolean mayBeType(int i) {
    Token before = tokens.get(i - 1);
    Token next = tokens.get(i + 1);
    boolean inPlaceOfValue =
        before.kind() == Token.Kind.OPERATOR || BEFORE_VALUE.contains(before.syntax());
    // As in mood 'a' and TIME WITHOUT TIME ZONE 'a'.
    boolean startsLiteral = next.kind() == Token.Kind.STRING || next.is("without");
    // PostgreSQL 13 has IS OF (type, ...).
    return !inPlaceOfValue || next.is("(") || startsLiteral || isWithin("of", i);
  }

  /** As in {@code ::public.geometry(Point)}, which only looks like a call. */
  private boolean isTypeOnly(int i) {
    boolean qualified = tokens.get(i - 1).is(".") && tokens.get(i - 2).isWordOrName();
    Token before = tokens.get(qualified ? i - 3 : i - 1);
    return before.is("::") || before.is("as");
  }

  private void call(int i) {
    // FILTER (WHERE ...) is the one clause that looks like a call and cannot be one.
    if (!tokens.get(i + 2).is("where")) {
      add(Kind.CALL, schema(i), i, arguments(i + 1));
    }
  }

  /** An aggregate's ORDER BY adds commas, or arguments, so those calls match any number. */
  private int arguments(int bracket) {
    int closer = tokens.after(bracket) - 1;
    if (tokens.get(closer + 1).is("within") || tokens.get(bracket + 1).is("*")) {
      return NameUse.ANY;
    }
    int count = closer == bracket + 1 ? 0 : 1;
    for (int i = bracket + 1; i < closer; i = tokens.after(i)) {
      if (tokens.get(i).is("order")) {
        return NameUse.ANY;
      }
      count += tokens.get(i).is(",") ? 1 : 0;
    }
    return count;
  }

  /** {@code value.name} is {@code name(value)}. */
  private void field(int i) {
    boolean onRow =
        names != null
            && followsOnlyNames(i)
            && !names.mayCallOnScalar(tokens.get(i - 2).text(), tokens.get(i).text());
    add(onRow ? Kind.ROW_FIELD : Kind.CALL, null, i, 1);
  }

  /** A column has at most three qualifiers. */
  private boolean followsOnlyNames(int i) {
    for (int part = i - 2; part >= i - 6 && tokens.get(part).isWordOrName(); part -= 2) {
      if (!tokens.get(part - 1).is(".")) {
        return true;
      }
    }
    return false;
  }

  /** {@code pg_temp} stands for a schema of another name. */
  private @Nullable String schema(int i) {
    String qualifier = tokens.get(i - 2).text();
    return tokens.get(i - 1).is(".") && !qualifier.equals("pg_temp") ? qualifier : null;
  }

  private void add(Kind kind, @Nullable String schema, int i, int arguments) {
    all.add(new NameUse(kind, schema, tokens.get(i).text(), arguments, i));
  }
}
