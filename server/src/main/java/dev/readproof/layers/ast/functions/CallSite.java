package dev.readproof.layers.ast.functions;

import dev.readproof.layers.ast.facts.FunctionFacts;
import dev.readproof.layers.ast.facts.FunctionFacts.Parameter;
import dev.readproof.layers.ast.syntax.Tokens;
import dev.readproof.sql.Keywords;
import dev.readproof.sql.Token;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A call in some SQL, and what can be seen of its arguments. */
final class CallSite {
  /** Other forms, such as those with escapes or on several lines, are not worked out. */
  private static final Pattern STRING =
      Pattern.compile("'((?:[^']++|'')*+)'|(\\$[^$]*+\\$)(.*)\\2", Pattern.DOTALL);

  private static final Set<String> KEEP_A_LITERAL = Keywords.words("text regproc regprocedure");

  /** The tokens from {@code start} up to {@code end}, and the name that is given before them. */
  record Argument(int place, @Nullable String name, int start, int end) {}

  final SqlCode code;
  final NameUse use;

  /** Null where they cannot be told apart, as in {@code value.name} or an ordered aggregate. */
  final @Nullable List<Argument> arguments;

  private final Tokens tokens;

  CallSite(SqlCode code, NameUse use) {
    this.code = code;
    this.use = use;
    tokens = code.tokens();
    boolean spelledOut =
        use.arguments() != NameUse.ANY
            && tokens.get(use.token() + 1).is("(")
            && !Uses.isWithin(tokens, "treat", use.token());
    arguments = spelledOut ? split(use.token() + 1) : null;
  }

  private List<Argument> split(int bracket) {
    List<Argument> all = new ArrayList<>();
    int closer = tokens.after(bracket) - 1;
    for (int start = bracket + 1, end; start < closer; start = end + 1) {
      end = start;
      while (end < closer && !tokens.get(end).is(",")) {
        end = tokens.after(end);
      }
      boolean named = tokens.get(start + 1).is("=>") || tokens.get(start + 1).is(":=");
      String name = named ? tokens.get(start).text() : null;
      all.add(new Argument(all.size(), name, named ? start + 2 : start, end));
    }
    return all;
  }

  boolean isPositional() {
    return arguments != null && arguments.stream().allMatch(argument -> argument.name == null);
  }

  /**
   * The parameters that may take an argument. A name that matches none may be spelled otherwise.
   */
  static List<Parameter> takers(Argument argument, FunctionFacts function) {
    List<Parameter> all = function.signature().parameters();
    if (argument.name == null && !all.isEmpty()) {
      return List.of(all.get(Math.min(argument.place, all.size() - 1)));
    }
    List<Parameter> named = all.stream().filter(it -> it.name().equals(argument.name)).toList();
    return named.isEmpty() ? all : named;
  }

  /** The argument's text if it is a string literal or a bound value, and "" if it is NULL. */
  @Nullable String literal(Argument argument) {
    int start = argument.start;
    boolean cast =
        argument.end == start + 3
            && tokens.get(start + 1).is("::")
            && KEEP_A_LITERAL.contains(tokens.get(start + 2).syntax());
    if (argument.end != start + 1 && !cast) {
      return null;
    }
    if (tokens.get(start).kind() == Token.Kind.PARAMETER) {
      return boundValue(start);
    }
    Matcher string = STRING.matcher(code.written(start));
    if (!string.matches()) {
      return tokens.get(start).is("null") ? "" : null;
    }
    return string.group(1) == null ? string.group(3) : string.group(1).replace("''", "'");
  }

  /** Another use of the parameter could give it a type that changes the text, as name cuts it. */
  private @Nullable String boundValue(int index) {
    int place = code.placeOfParameter(index);
    if (place < 0 || place >= code.values().size()) {
      return null;
    }
    for (int i = 0; i < tokens.size(); i++) {
      boolean other = i != index && tokens.get(i).kind() == Token.Kind.PARAMETER;
      // Some versions let a number that is too large wrap around.
      if (other && (code.placeOfParameter(i) == place || code.placeOfParameter(i) < 0)) {
        return null;
      }
    }
    return code.values().get(place);
  }
}
