package dev.readproof.layers.ast.syntax;

import dev.readproof.layers.ast.syntax.NamePlaces.Item;
import dev.readproof.layers.ast.syntax.TreeVerdict.Finding;
import dev.readproof.layers.ast.syntax.TreeVerdict.Kind;
import dev.readproof.sql.Keywords;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import net.sf.jsqlparser.expression.Alias;
import net.sf.jsqlparser.parser.CCJSqlParserTreeConstants;
import net.sf.jsqlparser.parser.Node;
import net.sf.jsqlparser.parser.ParseException;
import net.sf.jsqlparser.parser.Token;
import net.sf.jsqlparser.schema.Table;
import net.sf.jsqlparser.statement.ShowStatement;
import net.sf.jsqlparser.statement.Statements;
import net.sf.jsqlparser.statement.select.ForMode;
import net.sf.jsqlparser.statement.select.FromItem;
import net.sf.jsqlparser.statement.select.Limit;
import net.sf.jsqlparser.statement.select.PlainSelect;
import net.sf.jsqlparser.statement.select.Select;
import net.sf.jsqlparser.statement.select.SelectItem;
import net.sf.jsqlparser.statement.select.TableFunction;
import net.sf.jsqlparser.statement.select.Values;

/**
 * Judges a stand-in by JSqlParser's tree, and refuses every node that it does not know. It walks
 * the parse tree, which has a node for every query, since JSqlParser's own visitors skip clauses.
 */
final class TreeVisitor {
  /** The classes of JSqlParser's model that a node may hold. All are PostgreSQL's too. */
  private static final Set<String> KNOWN_VALUES =
      Keywords.words(
          """
          PlainSelect ParenthesedSelect LateralSubSelect SetOperationList UnionOp IntersectOp
          ExceptOp Values SelectItem AllColumns AllTableColumns FunctionAllColumns Table
          TableFunction ParenthesedFromItem Join Limit Column LongValue NullValue BooleanValue
          AllValue Function TrimFunction ExtractExpression AnalyticExpression CastExpression
          CaseExpression CollateExpression TimezoneExpression ArrayConstructor ArrayExpression
          RowGetExpression ExpressionList ParenthesedExpressionList SignedExpression Addition
          Subtraction Multiplication Division AndExpression OrExpression NotExpression EqualsTo
          NotEqualsTo GreaterThan GreaterThanEquals MinorThan MinorThanEquals Between InExpression
          LikeExpression SimilarToExpression ExistsExpression AnyComparisonExpression
          IsNullExpression IsBooleanExpression IsDistinctExpression OverlapsCondition""");

  private static final Set<String> KEYWORD_FUNCTIONS =
      Keywords.words("all any array some overlay position substring trim");
  private static final Set<String> VERBS = Keywords.words("insert update delete merge");

  private static final int STEPS_PER_CHARACTER = 10;

  private final List<Finding> findings = new ArrayList<>();
  private final NamePlaces names = new NamePlaces();

  private TreeVisitor() {}

  static TreeVerdict judge(String standIn) {
    BoundedParser parser = new BoundedParser(standIn, STEPS_PER_CHARACTER * standIn.length());
    try {
      Statements statements = parser.Statements();
      return new TreeVisitor().visitRoot(statements, parser.getASTRoot());
    } catch (Unknown unknown) {
      return unknownAt(unknown.token);
    } catch (ParseException | RuntimeException unparsed) {
      return unknownAt(parser.getToken(1));
    }
  }

  private static TreeVerdict unknownAt(Token token) {
    return new TreeVerdict(List.of(new Finding(Kind.UNKNOWN, offset(token))), new NamePlaces());
  }

  private TreeVerdict visitRoot(Statements statements, Node root) throws Unknown {
    require(statements.size() == 1, root);
    if (statements.get(0) instanceof Select) {
      visitChildren(root);
      requireNothingLost(root);
    } else if (!(statements.get(0) instanceof ShowStatement)) {
      add(Kind.WRITE, VERBS, root.jjtGetFirstToken(), root);
    }
    return new TreeVerdict(findings, names);
  }

  private void visitChildren(Node node) throws Unknown {
    for (int i = 0; i < node.jjtGetNumChildren(); i++) {
      visit(node.jjtGetChild(i));
    }
  }

  private void visit(Node node) throws Unknown {
    Object value = node.jjtGetValue();
    Token first = node.jjtGetFirstToken();
    switch (CCJSqlParserTreeConstants.jjtNodeName[node.getId()]) {
      case "ParenthesedInsert", "ParenthesedUpdate", "ParenthesedDelete" -> {
        add(Kind.WRITE, VERBS, first.next, node);
        return;
      }
      case "Select", "PlainSelect" -> select((Select) value, node);
      case "WithItem" -> names.declarations().add(name(skip("recursive", first).image, node));
      case "FromItem" -> fromItem((FromItem) value, node);
      case "SelectItem" -> selectItem((SelectItem<?>) value, node);
      case "Column", "TableName" -> name(first.image, node);
      case "Function" ->
          require(StandIn.isName(first.image) || KEYWORD_FUNCTIONS.contains(first.image), node);
      case "LimitWithOffset" -> require(((Limit) value).getOffset() == null, node);
      case "ParenthesedSelect",
          "LateralSubSelect",
          "SetOperationList",
          "JoinerExpression",
          "PlainLimit",
          "Expression",
          "ExpressionList",
          "PrimaryExpression",
          "RegularCondition",
          "InExpression",
          "LikeExpression",
          "SimilarToExpression",
          "IsDistinctExpression",
          "CaseWhenExpression" -> {}
      default -> throw new Unknown(first);
    }
    require(value == null || KNOWN_VALUES.contains(value.getClass().getSimpleName()), node);
    visitChildren(node);
  }

  private void select(Select select, Node node) throws Unknown {
    require(select.getAlias() == null, node);
    if (select instanceof PlainSelect plain && plain.getIntoTables() != null) {
      add(Kind.INTO, Set.of("into"), node.jjtGetFirstToken(), node);
    }
    if (select.getForMode() != null && select.getForMode() != ForMode.READ_ONLY) {
      add(Kind.LOCK, Set.of("for"), node.jjtGetFirstToken(), node);
    }
  }

  private void selectItem(SelectItem<?> item, Node node) throws Unknown {
    Alias label = item.getAlias();
    if (label != null) {
      require(!node.jjtGetFirstToken().image.equals("*") && label.getAliasColumns() == null, node);
      names.labels().add(name(label.getName(), node));
    }
  }

  private void fromItem(FromItem item, Node node) throws Unknown {
    Token start = skip("lateral", node.jjtGetFirstToken());
    int alias = item.getAlias() == null ? NamePlaces.NONE : name(item.getAlias().getName(), node);
    if (item instanceof Table table) {
      names.tables().add(new Item(name(table.getName(), node), alias));
    } else if (item instanceof TableFunction) {
      names.functions().add(new Item(name(start.image, node), alias));
    } else {
      require(start.image.equals("(") || item instanceof Values, node);
      names.declarations().add(alias);
    }
  }

  /** JSqlParser parses some clauses and then leaves them out of its model. */
  private void requireNothingLost(Node root) throws Unknown {
    for (Token at = root.jjtGetFirstToken(); findings.isEmpty() && at.next != null; at = at.next) {
      boolean locks = word(at).equals("for") && QueryLevels.LOCK_WORDS.contains(word(at.next));
      if (locks || word(at).equals("into")) {
        throw new Unknown(at);
      }
    }
  }

  /** Places a finding at the first of these keywords that is outside brackets. */
  private void add(Kind kind, Set<String> keywords, Token start, Node node) throws Unknown {
    Token at = start;
    for (int depth = 0; depth > 0 || !keywords.contains(word(at)); at = at.next) {
      require(at.next != null, node);
      depth += at.image.equals("(") ? 1 : at.image.equals(")") ? -1 : 0;
    }
    findings.add(new Finding(kind, offset(at)));
  }

  /** JSqlParser takes many keywords for names. Where it has, it has misread the statement. */
  private static int name(String image, Node node) throws Unknown {
    require(StandIn.isName(image), node);
    return StandIn.tokenOfName(image);
  }

  private static Token skip(String keyword, Token token) {
    return token.image.equals(keyword) ? token.next : token;
  }

  private static String word(Token token) {
    return token.image.toLowerCase(Locale.ROOT);
  }

  private static int offset(Token token) {
    return Math.max(0, token.beginColumn - 1);
  }

  private static void require(boolean known, Node node) throws Unknown {
    if (!known) {
      throw new Unknown(node.jjtGetFirstToken());
    }
  }

  @SuppressWarnings("serial")
  private static final class Unknown extends Exception {
    final Token token;

    Unknown(Token token) {
      super(null, null, false, false);
      this.token = token;
    }
  }
}
