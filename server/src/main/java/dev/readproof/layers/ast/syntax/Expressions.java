package dev.readproof.layers.ast.syntax;

import dev.readproof.sql.Keywords;
import dev.readproof.sql.Token;
import dev.readproof.sql.Token.Kind;
import java.util.Set;

/**
 * Passes over one expression, so that a plain name can stand in for it. Only its end matters here,
 * so precedence plays no part and nothing recurses. Its subqueries are judged on their own.
 */
final class Expressions {
  private static final Set<String> AFTER_SELECT_ITEM =
      Keywords.words(
          ", from into where group having window order limit offset fetch for union intersect"
              + " except");
  private static final Set<String> INFIX = Keywords.words("and or escape overlaps");
  private static final Set<String> NEGATABLE = Keywords.words("like ilike in between similar");
  private static final Set<String> SYMMETRY = Keywords.words("symmetric asymmetric");
  private static final Set<String> NULL_TESTS = Keywords.words("isnull notnull");
  private static final Set<String> TESTS =
      Keywords.words("null true false unknown document normalized");
  private static final Set<String> NORMAL_FORMS = Keywords.words("nfc nfd nfkc nfkd");
  private static final Set<String> JSON_KINDS = Keywords.words("value array object scalar");

  private Expressions() {}

  static void expression(Cursor in) {
    expression(in, false);
  }

  private static void expression(Cursor in, boolean mayHaveLabel) {
    do {
      while (operator(in) || in.take("not")) {
        // Any number of prefixes.
      }
      Operands.operand(in);
      while (in.takeAny(NULL_TESTS) || (!(mayHaveLabel && atLabel(in)) && suffix(in))) {
        // Any number of suffixes.
      }
    } while (!(mayHaveLabel && atLabel(in)) && infix(in));
  }

  /** Returns the index of its label, if it has one. */
  static int selectItem(Cursor in) {
    if (in.take("*")) {
      return NamePlaces.NONE;
    }
    expression(in, true);
    if (in.take("as")) {
      in.require(in.peek().isWordOrName());
      return in.step();
    }
    return atLabel(in) || Keywords.isName(in.peek()) ? in.step() : NamePlaces.NONE;
  }

  /** Nearly every keyword is a column label when it comes last, as in {@code SELECT 1 and}. */
  private static boolean atLabel(Cursor in) {
    return in.peek().isWordOrName() && !endsSelectItem(in.peek()) && endsSelectItem(in.second());
  }

  static boolean endsSelectItem(Token token) {
    return token.kind() == Kind.END || AFTER_SELECT_ITEM.contains(token.syntax());
  }

  static boolean operator(Cursor in) {
    return in.stepIf(in.peek().kind() == Kind.OPERATOR) || in.take("operator", "(");
  }

  private static boolean suffix(Cursor in) {
    if (in.take("::")) {
      Operands.type(in);
      return true;
    }
    if (in.take("collate")) {
      in.qualifiedName();
      return true;
    }
    return in.take("at", "local") || (in.is("is") && test(in));
  }

  private static boolean test(Cursor in) {
    int start = in.step();
    in.take("not");
    if (in.is("distinct")) {
      in.at = start;
      return false;
    }
    if (in.take("json")) {
      in.takeAny(JSON_KINDS);
      if (in.take("with", "unique") || in.take("without", "unique")) {
        in.take("keys");
      }
    } else {
      in.takeAny(NORMAL_FORMS);
      in.require(in.takeAny(TESTS) || in.take("of", "("));
    }
    return true;
  }

  private static boolean infix(Cursor in) {
    if (in.take("is")) {
      in.take("not");
      in.expect("distinct");
      in.expect("from");
      return true;
    }
    if (in.take("at", "time")) {
      in.expect("zone");
      return true;
    }
    in.stepIf(in.is("not") && NEGATABLE.contains(in.second().syntax()));
    if (in.take("between")) {
      in.takeAny(SYMMETRY);
      return true;
    }
    return operator(in) || in.take("similar", "to") || in.takeAny(INFIX) || in.takeAny(NEGATABLE);
  }
}
