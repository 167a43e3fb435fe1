package dev.readproof.layers.ast.functions;

import dev.readproof.error.Refusal;
import dev.readproof.layers.ast.facts.Content;
import dev.readproof.layers.ast.facts.FactCache;
import dev.readproof.layers.ast.facts.FactSource;
import dev.readproof.layers.ast.facts.Facts;
import dev.readproof.layers.ast.facts.Lookup;
import dev.readproof.layers.ast.facts.LookupResult;
import dev.readproof.layers.ast.facts.Question;
import dev.readproof.layers.ast.facts.SessionFacts;
import dev.readproof.layers.ast.facts.TypeHook;
import dev.readproof.layers.ast.facts.TypeHook.Trigger;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/**
 * Facts put together by a test, for the policy's own logic. The tests in {@code layer-tests} show
 * that PostgreSQL gives such facts. The search path is {@code app, public}.
 */
public final class Catalog implements FactSource {
  static final long LOGIN = 1;
  static final long OWNER = 2;

  /** Only {@link #OWNER} may use this schema, which is also its {@code $user}. */
  static final String PRIVATE = "private";

  private final List<Sketch> sketches = new ArrayList<>();
  private final List<TypeHook> hooks = new ArrayList<>();
  private List<String> allowed = List.of();
  boolean foldsByLocale;
  int reads;

  /** It is refused. */
  final Sketch nextval = builtIn("nextval").volatileOne();

  public Catalog() {
    builtIn("random").volatileOne();
  }

  Sketch add(String kind, String name) {
    return add(20_000, kind, name);
  }

  private Sketch add(long firstOid, String kind, String name) {
    Sketch sketch = new Sketch(firstOid + sketches.size(), kind, name);
    sketches.add(sketch);
    return sketch;
  }

  Sketch builtIn(String name) {
    return builtIn("function", name).body("internal", name).takes(Content.ANYTHING);
  }

  Sketch builtIn(String kind, String name) {
    return add(100, kind, name).in("pg_catalog");
  }

  Catalog withBuiltInTypes() {
    for (String name : List.of("bool", "int4", "numeric")) {
      builtIn("type", name).valueType = Sketch.typeOf(Content.PLAIN);
    }
    builtIn("type", "text").valueType = Sketch.typeOf(Content.TEXT);
    return this;
  }

  Sketch function(String name) {
    return add("function", name);
  }

  Sketch writer(String name) {
    return function(name).volatileOne().sql("DELETE FROM t");
  }

  /** A cast by a function, or an ordering by a family. */
  Catalog hook(Trigger trigger, Sketch type, Sketch code) {
    boolean ordering = code.is("family");
    hooks.add(
        new TypeHook(
            trigger,
            List.of(type.oid, 0L),
            ordering ? 0 : code.oid,
            ordering ? code.oid : 0,
            ordering,
            type.valueType.isArray(),
            code.extension != null));
    return this;
  }

  Catalog allowing(String... names) {
    allowed = List.of(names);
    return this;
  }

  FunctionPolicy policy() {
    return new FunctionPolicy(new AllowedFunctions(allowed), false);
  }

  Facts facts() {
    return new Facts(new FactCache(), this);
  }

  PolicyVerdict verdict(String sql, String... values) {
    return policy().judgeOf(sql, List.of(values)).apply(facts());
  }

  public Refusal judge(String sql, String... values) {
    return verdict(sql, values).refusal();
  }

  /** Those of the queries that are refused. */
  List<String> refused(String... queries) {
    return List.of(queries).stream().filter(sql -> judge(sql) != null).toList();
  }

  List<String> accepted(String... queries) {
    return List.of(queries).stream().filter(sql -> judge(sql) == null).toList();
  }

  @Override
  public Map<Lookup, LookupResult> read(List<Lookup> lookups) {
    reads++;
    Map<Lookup, LookupResult> answers = new HashMap<>();
    for (Lookup it : lookups) {
      answers.put(it, new LookupResult(rows(it.question, it.key), BigInteger.ZERO, 1));
    }
    return answers;
  }

  private List<?> rows(Question<?> question, List<?> key) {
    if (question == Question.SESSION) {
      List<String> path = List.of("app", "public");
      return List.of(new SessionFacts(path, "\"$user\", app, public", LOGIN, foldsByLocale));
    }
    if (question == Question.USABLE_SCHEMA) {
      Object schema = key.get(1).equals("$user") ? PRIVATE : key.get(1);
      return schema.equals(PRIVATE) && !key.get(0).equals(OWNER) ? List.of() : List.of(schema);
    }
    if (question == Question.CASTS || question == Question.ORDERINGS) {
      return hooks.stream()
          .filter(it -> (it.family() == 0) == (question == Question.CASTS))
          .toList();
    }
    List<Sketch> found =
        sketches.stream().filter(it -> it.is(kinds(question))).filter(withKey(key)).toList();
    if (question == Question.COLUMN) {
      Content column = found.get(0).columns.get((String) key.get(1));
      return column == null ? List.of() : List.of(Sketch.typeOf(column));
    }
    return found.stream()
        .map(it -> question == Question.VIEW_TEXT ? it.source : it.facts())
        .toList();
  }

  private static Predicate<Sketch> withKey(List<?> key) {
    if (key.isEmpty()) {
      return it -> true;
    }
    return key.get(0) instanceof Long oid
        ? it -> it.oid == oid
        : it -> key.equals(List.of(it.name)) || key.equals(List.of(it.schema, it.name));
  }

  private static String[] kinds(Question<?> question) {
    if (List.of(Question.FUNCTION, Question.FUNCTION_NAMED, Question.FUNCTION_IN_ANY_SCHEMA)
        .contains(question)) {
      return new String[] {"function", "aggregate"};
    }
    if (List.of(Question.TYPE, Question.TYPE_NAMED, Question.EVERY_TYPE_WITH_CODE)
        .contains(question)) {
      return new String[] {"type"};
    }
    if (question == Question.OPERATOR || question == Question.OPERATOR_NAMED) {
      return new String[] {"operator"};
    }
    return question == Question.FAMILY
        ? new String[] {"family"}
        : new String[] {"view", "relation"};
  }
}
