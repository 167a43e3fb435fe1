package dev.readproof.layers.ast.functions;

import dev.readproof.error.Refusal;
import dev.readproof.layers.ast.functions.Facts.Subject;
import dev.readproof.sql.Lexer;
import dev.readproof.sql.NameEncoding;
import dev.readproof.sql.Token;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The functions that the operator vouches for, with every overload and all that they call. */
public final class AllowedFunctions {
  private final Set<List<String>> names = new HashSet<>();

  /** Takes names as SQL writes them, plain or with a schema. */
  public AllowedFunctions(Collection<String> written) {
    for (String name : written) {
      names.add(parts(name));
    }
  }

  private static List<String> parts(String written) {
    List<Token> tokens;
    try {
      tokens = Lexer.tokens(written);
    } catch (Refusal e) {
      throw notAName(written);
    }
    if (tokens.size() == 1) {
      return List.of(part(tokens.get(0), written));
    }
    if (tokens.size() == 3 && tokens.get(1).is(".")) {
      return List.of(part(tokens.get(0), written), part(tokens.get(2), written));
    }
    throw notAName(written);
  }

  private static String part(Token token, String written) {
    if (!token.isWordOrName()) {
      throw notAName(written);
    }
    return NameEncoding.UTF8.key(token.text());
  }

  private static IllegalArgumentException notAName(String written) {
    return new IllegalArgumentException(
        "--allow-function takes one name without arguments, such as my_function or"
            + " app.\"MyFunction\", not: "
            + written);
  }

  boolean contains(Subject function) {
    return names.contains(List.of(function.name()))
        || names.contains(List.of(function.schema(), function.name()));
  }
}
