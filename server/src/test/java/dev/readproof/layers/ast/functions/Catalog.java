package dev.readproof.layers.ast.functions;

import dev.readproof.error.Refusal;
import dev.readproof.layers.ast.functions.Facts.Edge;
import dev.readproof.layers.ast.functions.Facts.Function;
import dev.readproof.layers.ast.functions.Facts.Link;
import dev.readproof.layers.ast.functions.Facts.Subject;
import dev.readproof.layers.ast.syntax.Read;
import dev.readproof.sql.NameEncoding;
import java.util.ArrayList;
import java.util.List;

/** Facts put together by a test. A function's id is "f" and its name. */
public final class Catalog {
  private final List<Function> functions = new ArrayList<>();
  private final List<Subject> subjects = new ArrayList<>();
  private final List<Edge> edges = new ArrayList<>();
  private List<String> allowed = List.of();

  /** Holds {@code pg_catalog.nextval}, which is refused, and {@code random}, which is not. */
  public Catalog() {
    builtIn("nextval", true).builtIn("random", true);
  }

  Catalog add(Function function) {
    functions.add(function);
    return this;
  }

  Catalog builtIn(String name, boolean isVolatile) {
    Subject subject = new Subject("f" + name, "function", "pg_catalog", name);
    return add(new Function(subject, true, null, isVolatile, "internal", name, 1, 1, false));
  }

  Catalog function(String name, boolean isVolatile, String language, String source) {
    return add(new Function(user(name), false, null, isVolatile, language, source, 0, 2, true));
  }

  static Subject user(String name) {
    return new Subject("f" + name, "function", "app", name);
  }

  Catalog subject(String id, String kind, String name) {
    subjects.add(new Subject(id, kind, "app", name));
    return this;
  }

  Catalog edge(String from, Link link, String to) {
    edges.add(new Edge(from, to, link));
    return this;
  }

  Catalog allowing(String... names) {
    allowed = List.of(names);
    return this;
  }

  public FunctionPolicy policy() {
    return new FunctionPolicy(
        new Facts(NameEncoding.UTF8, functions, subjects, edges), new AllowedFunctions(allowed));
  }

  Refusal judge(String sql) {
    return policy().judge(Read.of(sql));
  }

  /** Those of the queries that are refused. */
  List<String> refused(String... queries) {
    return List.of(queries).stream().filter(sql -> judge(sql) != null).toList();
  }

  List<String> accepted(String... queries) {
    return List.of(queries).stream().filter(sql -> judge(sql) == null).toList();
  }
}
