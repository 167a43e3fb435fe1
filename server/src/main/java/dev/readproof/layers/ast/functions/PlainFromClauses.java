package dev.readproof.layers.ast.functions;

import dev.readproof.layers.ast.syntax.Tokens;
import dev.readproof.sql.Keywords;
import dev.readproof.sql.NameEncoding;
import dev.readproof.sql.Token;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Finds the tables whose columns are in view at a place in some SQL, as far as that is sure. A
 * table counts only if its own SELECT lists it plainly: by its name, and without renaming its
 * columns.
 */
final class PlainFromClauses {
  private static final Set<String> BETWEEN_SELECTS = Keywords.words("; union intersect except");
  private static final Set<String> OTHER_SCOPES = Keywords.words("order table values with join");
  private static final Set<String> AFTER_FROM =
      Keywords.words("where group having window order limit offset fetch for into");

  record Table(@Nullable String schema, String name, String alias) {}

  /** {@code isComplete} if FROM lists nothing else, such as a function or a subquery. */
  record InView(List<Table> tables, boolean isComplete) {
    static final InView UNSURE = new InView(List.of(), false);
  }

  private record Select(InView inView, int fromStart, int fromEnd) {
    static final Select UNSURE = new Select(InView.UNSURE, 0, 0);
  }

  private final Tokens tokens;
  private final boolean isBody;
  private final Set<String> possibleCtes = new HashSet<>();

  /** For each bracket, what starts at each of its own tokens. Null is no SELECT at all. */
  private final Map<Integer, NavigableMap<Integer, @Nullable Select>> brackets = new HashMap<>();

  PlainFromClauses(SqlCode code) {
    tokens = code.tokens();
    isBody = code.kind() != SqlCode.Kind.READ;
    for (int i = 0; i < tokens.size(); i++) {
      Token second = tokens.get(i + 2);
      boolean beforeQuery =
          second.is("(") || second.text().equals("not") || second.text().equals("materialized");
      if (tokens.get(i + 1).is("(") || (tokens.get(i + 1).is("as") && beforeQuery)) {
        possibleCtes.add(NameEncoding.keyInAny(tokens.get(i).text()));
      }
    }
  }

  InView at(int token) {
    for (int inner = token; inner != -1; inner = tokens.parent(inner)) {
      int bracket = tokens.parent(inner);
      var start = brackets.computeIfAbsent(bracket, this::selectsIn).floorEntry(inner);
      Select select = start == null ? null : start.getValue();
      if (select != null) {
        // A join's condition sees only some of the tables, and then those of an outer query.
        boolean inFrom = inner > select.fromStart && inner < select.fromEnd;
        return inFrom && bracket != -1 && !isBody ? InView.UNSURE : select.inView;
      }
    }
    return new InView(List.of(), true);
  }

  private NavigableMap<Integer, @Nullable Select> selectsIn(int bracket) {
    NavigableMap<Integer, @Nullable Select> starts = new TreeMap<>();
    boolean inSelect = false;
    for (int i = bracket + 1; !endsBracket(i); i = tokens.after(i)) {
      if (startsSelect(i)) {
        inSelect = true;
        starts.put(i, select(i));
      } else if (endsSelect(i)) {
        inSelect = false;
        starts.put(i, null);
      } else if (!inSelect && OTHER_SCOPES.contains(tokens.get(i).syntax())) {
        starts.put(i, Select.UNSURE);
      }
    }
    return starts;
  }

  private Select select(int start) {
    List<Table> tables = new ArrayList<>();
    boolean complete = true;
    int from = -1;
    int i = start + 1;
    for (; !endsBracket(i) && !endsSelect(i); i = tokens.after(i)) {
      Token token = tokens.get(i);
      Token before = tokens.get(i - 1);
      // These words have other uses: as a label, and in IS DISTINCT FROM, COLLATION FOR and so on.
      if (startsSelect(i)
          || (token.is("from") && before.is("distinct"))
          || (from != -1 && (before.is("collation") || before.is("within")))) {
        return Select.UNSURE;
      }
      if (from != -1 && AFTER_FROM.contains(token.syntax())) {
        break;
      }
      if (from == -1 ? token.is("from") : token.is(",") || token.is("join")) {
        from = from == -1 ? i : from;
        Table table = table(tokens.get(i + 1).is("only") ? i + 2 : i + 1);
        if (table == null) {
          complete = false;
        } else {
          tables.add(table);
        }
      }
    }
    return new Select(new InView(tables, complete), from == -1 ? i : from, i);
  }

  private @Nullable Table table(int first) {
    boolean qualified = tokens.get(first + 1).is(".");
    int last = qualified ? first + 2 : first;
    int alias = tokens.get(last + 1).is("as") ? last + 2 : last + 1;
    if (!Keywords.isName(tokens.get(alias)) || endsSelect(alias)) {
      alias = last;
    }
    String name = tokens.get(last).text();
    Token next = tokens.get(alias + 1);
    boolean plain =
        Keywords.isName(tokens.get(first))
            && !tokens.get(first).is("system_user")
            && !(next.is("(") || next.is(".") || next.is("*") || next.is("from"))
            && (qualified || !possibleCtes.contains(NameEncoding.keyInAny(name)));
    String schema = qualified ? tokens.get(first).text() : null;
    return plain ? new Table(schema, name, tokens.get(alias).text()) : null;
  }

  private boolean startsSelect(int i) {
    return tokens.get(i).is("select") || (isBody && tokens.get(i).is("perform"));
  }

  private boolean endsSelect(int i) {
    return BETWEEN_SELECTS.contains(tokens.get(i).syntax()) || (isBody && tokens.get(i).is("loop"));
  }

  private boolean endsBracket(int i) {
    return i >= tokens.size() || tokens.get(i).closes();
  }
}
