package dev.readproof.layers.ast.syntax;

import dev.readproof.sql.Keywords;
import dev.readproof.sql.Token;
import dev.readproof.sql.Token.Kind;
import java.util.Set;

/** Passes over one operand of an expression, or a type's name. */
final class Operands {
  static final Set<String> VALUE_KEYWORDS =
      Keywords.words(
          """
          null true false default user current_user session_user current_role current_catalog
          current_schema current_date current_time current_timestamp localtime localtimestamp""");
  private static final Set<String> BEFORE_BRACKET = Keywords.words("array cast any some all");
  private static final Set<String> NOT_IN_CASE = Keywords.words("select into for");
  private static final Set<String> STRING_TYPES = Keywords.words("character char nchar bit");
  private static final Set<String> FIELDS = Keywords.words("year month day hour minute second");

  private Operands() {}

  static void operand(Cursor in) {
    Token first = in.peek();
    if (in.stepIf(first.kind() == Kind.STRING || first.kind() == Kind.NUMBER)) {
      return;
    }
    if (in.is("case")) {
      caseExpression(in);
    } else if (in.takeAny(VALUE_KEYWORDS)) {
      in.take("(");
      // This one is not reserved, so it may name a literal's type.
      in.stepIf(first.is("current_schema") && in.peek().kind() == Kind.STRING);
    } else if (in.takeAny(BEFORE_BRACKET)
        || in.take("collation", "for")
        || in.take("grouping", "sets")) {
      in.require(in.peek().opens());
      in.step();
    } else if (in.stepIf(first.kind() == Kind.PARAMETER || first.is("("))) {
      subscriptsAndFields(in);
    } else if (!typedLiteral(in)) {
      columnOrCall(in);
    }
  }

  private static void caseExpression(Cursor in) {
    int depth = 0;
    do {
      in.require(!NOT_IN_CASE.contains(in.peek().syntax()));
      depth += in.is("case") ? 1 : in.is("end") ? -1 : 0;
      in.stepIf(!in.take("collation", "for"));
    } while (depth > 0);
  }

  private static boolean typedLiteral(Cursor in) {
    int start = in.at;
    boolean interval = in.is("interval");
    simpleType(in);
    if (!in.stepIf(in.peek().kind() == Kind.STRING)) {
      in.at = start;
      return false;
    }
    if (interval) {
      intervalFields(in);
    }
    return true;
  }

  private static void columnOrCall(Cursor in) {
    in.require(Keywords.isName(in.peek()) || in.second().is("("));
    in.qualifiedName();
    if (!in.take("(")) {
      subscriptsAndFields(in);
      return;
    }
    if (in.take("within", "group")) {
      in.expect("(");
    }
    in.take("filter", "(");
    if (!in.take("ignore", "nulls")) {
      in.take("respect", "nulls");
    }
    if (in.take("over") && !in.take("(")) {
      in.name();
    }
  }

  private static void subscriptsAndFields(Cursor in) {
    while (in.is("[") || in.is(".")) {
      if (in.take(".")) {
        in.require(in.peek().isWordOrName() || in.is("*"));
      }
      in.step();
    }
  }

  static void type(Cursor in) {
    in.take("setof");
    boolean interval = in.is("interval");
    simpleType(in);
    if (interval) {
      intervalFields(in);
    }
    in.take("array");
    while (in.is("[")) {
      in.step();
    }
  }

  private static void simpleType(Cursor in) {
    in.stepIf(in.is("national") && STRING_TYPES.contains(in.second().syntax()));
    if (in.takeAny(STRING_TYPES)) {
      in.take("varying");
    } else if (!in.take("double", "precision")) {
      in.qualifiedName();
    }
    in.take("(");
    if (in.take("with", "time") || in.take("without", "time")) {
      in.expect("zone");
    }
  }

  private static void intervalFields(Cursor in) {
    if (in.takeAny(FIELDS)) {
      in.require(!in.take("to") || in.takeAny(FIELDS));
      in.take("(");
    }
  }
}
