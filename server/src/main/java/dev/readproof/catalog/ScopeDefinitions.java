package dev.readproof.catalog;

import dev.readproof.sql.Lexer;
import dev.readproof.sql.Token;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** The common table expressions in {@code scope/}, by name. Each ends in a semicolon there. */
final class ScopeDefinitions {
  private static final List<String> FILES =
      List.of("relations", "definitions", "types", "routines", "objects", "portable");

  private static final Map<String, String> TEXTS = read();

  private ScopeDefinitions() {}

  static boolean has(String name) {
    return TEXTS.containsKey(name);
  }

  /** These and all that they use, for a WITH. An engine need not know what the others name. */
  static String listOf(Set<String> names) {
    Map<String, String> needed = new TreeMap<>();
    names.forEach(name -> add(name, needed));
    return String.join(",\n", needed.values());
  }

  private static void add(String name, Map<String, String> needed) {
    String text = TEXTS.get(name);
    if (text == null || needed.put(name, text) != null) {
      return;
    }
    List<Token> tokens = Lexer.tokens(text);
    for (int i = 1; i < tokens.size(); i++) {
      // A qualified name is the real catalog's.
      if (tokens.get(i).isWordOrName() && !tokens.get(i - 1).is(".")) {
        add(tokens.get(i).text(), needed);
      }
    }
  }

  private static Map<String, String> read() {
    Map<String, String> texts = new HashMap<>();
    for (String file : FILES) {
      String sql = new CatalogQuery("scope/" + file, CatalogQuery.NOTHING).text();
      for (String definition : sql.split(";\n", 0)) {
        texts.put(Lexer.tokens(definition).get(0).text(), definition);
      }
    }
    return texts;
  }
}
