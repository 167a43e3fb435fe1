package dev.readproof.layers.ast.syntax;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import net.sf.jsqlparser.parser.AbstractJSqlParser.Dialect;
import net.sf.jsqlparser.parser.CCJSqlParser;
import net.sf.jsqlparser.parser.ParseException;
import net.sf.jsqlparser.parser.StringProvider;
import net.sf.jsqlparser.statement.ShowStatement;
import net.sf.jsqlparser.statement.Statement;
import net.sf.jsqlparser.statement.Statements;
import net.sf.jsqlparser.statement.select.ParenthesedSelect;
import net.sf.jsqlparser.statement.select.PlainSelect;
import net.sf.jsqlparser.statement.select.Select;
import net.sf.jsqlparser.statement.select.SetOperationList;

/** Decides from JSqlParser's tree whether a stand-in text is a read. */
final class StatementKindCheck {
  enum Finding {
    READ,
    WRITE,
    INTO,
    LOCK,
    UNPARSED
  }

  /** For UNPARSED, {@code offset} is where in the text the parser stopped. */
  record Verdict(Finding finding, int offset) {}

  private static final int MAX_REMEMBERED = 2048;
  private static final int LONGEST_REMEMBERED = 1000;

  /** Stand-ins hold no names or values, so real queries share a few hundred of them. */
  private static final Map<String, Verdict> REMEMBERED = new ConcurrentHashMap<>();

  private StatementKindCheck() {}

  static Verdict judge(String standIn) {
    Verdict verdict = REMEMBERED.get(standIn);
    if (verdict == null) {
      verdict = parse(standIn);
      if (REMEMBERED.size() >= MAX_REMEMBERED) {
        REMEMBERED.clear();
      }
      if (standIn.length() <= LONGEST_REMEMBERED) {
        REMEMBERED.put(standIn, verdict);
      }
    }
    return verdict;
  }

  static Verdict parse(String standIn) {
    CCJSqlParser parser =
        new CCJSqlParser(new StringProvider(standIn))
            .withDialect(Dialect.POSTGRESQL)
            .withAllowComplexParsing(false);
    try {
      Statements statements = parser.Statements();
      return new Verdict(statements.size() == 1 ? classify(statements.get(0)) : Finding.WRITE, 0);
    } catch (ParseException e) {
      // JSqlParser knows no lock after a parenthesised query, but that is no typo.
      Finding finding = standIn.endsWith("FOR UPDATE ") ? Finding.LOCK : Finding.UNPARSED;
      return new Verdict(finding, Math.max(0, parser.getToken(1).beginColumn - 1));
    }
  }

  private static Finding classify(Statement statement) {
    if (!(statement instanceof Select select)) {
      return statement instanceof ShowStatement ? Finding.READ : Finding.WRITE;
    }
    if (select.getForMode() != null) {
      return Finding.LOCK;
    }
    if (select instanceof PlainSelect plain) {
      return plain.getIntoTables() == null ? Finding.READ : Finding.INTO;
    }
    if (select instanceof ParenthesedSelect parenthesised) {
      return classify(parenthesised.getSelect());
    }
    if (select instanceof SetOperationList operation) {
      for (Select operand : operation.getSelects()) {
        Finding finding = classify(operand);
        if (finding != Finding.READ) {
          return finding;
        }
      }
    }
    return Finding.READ;
  }
}
