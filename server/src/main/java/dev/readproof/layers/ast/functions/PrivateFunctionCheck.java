package dev.readproof.layers.ast.functions;

import dev.readproof.extensions.Conduct;
import dev.readproof.layers.ast.facts.CatalogObject;
import dev.readproof.layers.ast.facts.Content;
import dev.readproof.layers.ast.facts.Facts;
import dev.readproof.layers.ast.facts.FunctionFacts;
import dev.readproof.layers.ast.facts.Question;
import dev.readproof.layers.ast.functions.CallSite.Argument;
import dev.readproof.layers.ast.functions.Hazard.Problem;
import dev.readproof.layers.ast.syntax.Tokens;
import dev.readproof.sql.NameEncoding;
import dev.readproof.sql.Token;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Throws a {@link Hazard} at a call, or a SHOW, that gives private data.
 *
 * @param shared whether callers must not see each other's SQL
 */
record PrivateFunctionCheck(Facts facts, boolean shared) {
  private static final CatalogObject SHOW = new CatalogObject(0, "command SHOW", "", "");

  /** Whether a call's literals can show that it is harmless. */
  static boolean dependsOnLiterals(FunctionFacts function, @Nullable Conduct conduct, Route route) {
    return (PrivateSources.of(function) == Problem.SECRET_SETTING && !route.inCondition())
        || conduct == Conduct.SHOWS_COLUMN
        || takesRelationName(function);
  }

  /** {@code call} is null where no call shows the arguments. */
  void check(
      FunctionFacts function, @Nullable Conduct conduct, @Nullable CallSite call, Route route) {
    CatalogObject subject = function.subject();
    Problem problem =
        conduct == Conduct.SHOWS_SQL ? Problem.OTHERS_SQL : PrivateSources.of(function);
    if (problem == Problem.SECRET_SETTING) {
      new SecretRows(facts).checkSetting(nameAt(call, 0), subject, route);
    } else if (problem == Problem.OTHERS_SQL) {
      if (shared && !(conduct == Conduct.SHOWS_SQL && asksForNoText(call))) {
        throw new Hazard(route, subject, problem);
      }
    } else if (problem != null) {
      throw new Hazard(route, subject, problem);
    } else if (conduct == Conduct.SHOWS_COLUMN && !namesOpenColumn(function, call)) {
      throw new Hazard(route, subject, Problem.COLUMN_STATISTICS);
    } else if (takesRelationName(function)) {
      String name = nameAt(call, 0);
      if (name == null || PrivateSources.mayBeNamedBy(name)) {
        throw new Hazard(route, subject, Problem.UNSEEN_RELATION);
      }
    }
  }

  /** In a read SHOW can only come first. A body may have it anywhere, also as a column's name. */
  void checkShow(SqlCode code, Route route) {
    Tokens tokens = code.tokens();
    int end = code.kind() == SqlCode.Kind.READ ? 1 : tokens.size();
    for (int i = 0; i < end; i++) {
      if (tokens.get(i).is("show")) {
        StringBuilder name = new StringBuilder(tokens.get(i + 1).text());
        for (int dot = i + 2; tokens.get(dot).is("."); dot += 2) {
          name.append('.').append(tokens.get(dot + 1).text());
        }
        boolean all = name.toString().toLowerCase(Locale.ROOT).equals("all");
        new SecretRows(facts)
            .checkSetting(all ? null : name.toString(), SHOW, route.through(null, SHOW, false));
      }
    }
  }

  /** {@code database_to_xml} takes no name, and leaves the system's schemas out. */
  private static boolean takesRelationName(FunctionFacts function) {
    return KnownFunctions.readsAnyRelation(function.subject())
        && !function.subject().name().startsWith("database");
  }

  /** As in {@code pg_stat_statements(false)}. */
  private static boolean asksForNoText(@Nullable CallSite call) {
    if (call == null || call.arguments == null || call.arguments.size() != 1) {
      return false;
    }
    Argument only = call.arguments.get(0);
    return only.end() == only.start() + 1 && call.code.tokens().get(only.start()).is("false");
  }

  /**
   * For {@code ST_EstimatedExtent([schema,] table, column)}. The schema is not worked out, so the
   * login must see the whole column in every relation of that name.
   */
  private boolean namesOpenColumn(FunctionFacts function, @Nullable CallSite call) {
    List<FunctionFacts.Parameter> parameters = function.signature().parameters();
    int texts = (int) parameters.stream().takeWhile(it -> it.content() == Content.TEXT).count();
    List<String> names =
        IntStream.range(0, texts)
            .mapToObj(place -> nameAt(call, place))
            .filter(Objects::nonNull)
            // PostGIS puts quotes around a name, and does not double those in it.
            .filter(name -> !name.contains("\""))
            .toList();
    if (texts < 2 || names.size() < texts) {
      return false;
    }
    String column = NameEncoding.keyInAny(names.get(texts - 1));
    return facts.ask(Question.ACCESS_IN_ANY_SCHEMA, names.get(texts - 2)).stream()
        .noneMatch(
            it ->
                it.hidesRows()
                    || it.isIndex()
                    || it.hiddenColumns().stream()
                        .map(NameEncoding::keyInAny)
                        .anyMatch(column::equals));
  }

  /** The literal at a place among the arguments, which may be cast as a view's text shows it. */
  private static @Nullable String nameAt(@Nullable CallSite call, int place) {
    if (call == null || call.arguments == null || place >= call.arguments.size()) {
      return null;
    }
    Argument argument = call.arguments.get(place);
    Tokens tokens = call.code.tokens();
    Token type = tokens.get(argument.end() - 1);
    // As text, a regclass could be spelled otherwise, so only a function that takes one gets it.
    boolean isRegclass =
        type.is("regclass")
            && tokens.get(argument.end() - 2).is("::")
            && call.use.name().startsWith("table_to_xml");
    return argument.name() != null
        ? null
        : call.code.literal(argument.start(), argument.end() - (isRegclass ? 2 : 0));
  }
}
