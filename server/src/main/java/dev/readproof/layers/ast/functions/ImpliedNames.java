package dev.readproof.layers.ast.functions;

import static dev.readproof.sql.Keywords.words;

import dev.readproof.layers.ast.functions.NameUse.Kind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The operators, functions and types that PostgreSQL's parser looks up by name for a keyword. */
final class ImpliedNames {
  private record Name(Kind kind, String name) {}

  private static final Map<String, List<Name>> BY_KEYWORD = new HashMap<>();

  /** SQL/JSON's forms, which apply explicit casts to their arguments. */
  static final String JSON_FORMS =
      "json json_array json_arrayagg json_exists json_object json_objectagg json_query json_scalar"
          + " json_serialize json_table json_value";

  static {
    add(Kind.OPERATOR, "in cycle", "= <>");
    add(Kind.OPERATOR, "case distinct natural nullif using", "=");
    add(Kind.OPERATOR, "between", "< <= > >=");
    add(Kind.OPERATOR, "like", "~~ !~~");
    add(Kind.OPERATOR, "ilike", "~~* !~~*");
    add(Kind.OPERATOR, "similar", "~ !~");
    add(Kind.CALL, "at", "timezone");
    add(Kind.CALL, "collation", "pg_collation_for");
    add(Kind.CALL, "escape", "like_escape");
    add(Kind.CALL, "extract", "extract date_part");
    add(Kind.CALL, "normalized", "is_normalized");
    add(Kind.CALL, "similar", "similar_to_escape");
    add(Kind.CALL, "trim", "btrim ltrim rtrim");
    for (String same : words("overlaps overlay position substring system_user unnest xmlexists")) {
      add(Kind.CALL, same, same);
    }
    add(Kind.TYPE, "smallint", "int2");
    add(Kind.TYPE, "int integer substring", "int4");
    add(Kind.TYPE, "bigint", "int8");
    add(Kind.TYPE, "real float double", "float4 float8");
    add(Kind.TYPE, "dec decimal", "numeric");
    add(Kind.TYPE, "boolean", "bool");
    add(Kind.TYPE, "char character nchar national", "bpchar varchar");
    add(Kind.TYPE, "bit", "varbit");
    add(Kind.TYPE, "time timestamp", "timetz timestamptz");
    add(Kind.TYPE, JSON_FORMS, "bytea json jsonb jsonpath text");
  }

  private ImpliedNames() {}

  private static void add(Kind kind, String keywords, String names) {
    for (String keyword : words(keywords)) {
      List<Name> all = new ArrayList<>(BY_KEYWORD.getOrDefault(keyword, List.of()));
      for (String name : words(names)) {
        all.add(new Name(kind, name));
      }
      BY_KEYWORD.put(keyword, all);
    }
  }

  /** The catalog's names for the types that a keyword may stand for. */
  static List<String> types(String word) {
    return BY_KEYWORD.getOrDefault(word, List.of()).stream()
        .filter(name -> name.kind() == Kind.TYPE)
        .map(Name::name)
        .toList();
  }

  static void addUses(String word, int token, List<NameUse> uses) {
    for (Name name : BY_KEYWORD.getOrDefault(word, List.of())) {
      String schema = name.kind() == Kind.CALL ? "pg_catalog" : null;
      uses.add(new NameUse(name.kind(), schema, name.name(), NameUse.ANY, token));
    }
  }
}
