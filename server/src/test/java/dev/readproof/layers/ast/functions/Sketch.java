package dev.readproof.layers.ast.functions;

import dev.readproof.layers.ast.facts.CatalogObject;
import dev.readproof.layers.ast.facts.Content;
import dev.readproof.layers.ast.facts.FunctionFacts;
import dev.readproof.layers.ast.facts.FunctionFacts.Parameter;
import dev.readproof.layers.ast.facts.Links;
import dev.readproof.layers.ast.facts.OperatorFacts;
import dev.readproof.layers.ast.facts.RelationFacts;
import dev.readproof.layers.ast.facts.TypeFacts;
import dev.readproof.layers.ast.facts.ValueType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Something in a test's {@link Catalog}. A table's row type has the table's own oid. */
final class Sketch {
  final long oid;
  final String kind;
  final String name;
  final Map<String, Content> columns = new HashMap<>();
  final List<Sketch> uses = new ArrayList<>();
  String schema = "app";
  String extension;
  String library;
  String language = "c";
  String source = "symbol";
  String searchPath;
  long runsAs;
  long input;
  ValueType valueType = typeOf(Content.ANYTHING);
  boolean isVolatile;
  boolean oldStrings;
  boolean writes;
  boolean rowSecurity;
  boolean holdsAnyType;
  boolean callable = true;

  /** Without any, a function takes from none to two numbers, or a row. */
  private List<Parameter> parameters;

  private boolean variadic;
  private List<Long> types = List.of();

  Sketch(long oid, String kind, String name) {
    this.oid = oid;
    this.kind = kind;
    this.name = name;
  }

  /** One type stands for all of each content. Numbers become oids, as in PostgreSQL. */
  static ValueType typeOf(Content content) {
    long oid =
        content == Content.ANYTHING || content == Content.ROW ? 0 : content.name().hashCode();
    List<Long> casts =
        content == Content.PLAIN
            ? List.of(typeOf(Content.FUNCTION).oid(), typeOf(Content.OID).oid())
            : List.of();
    return new ValueType(oid, false, casts);
  }

  Sketch in(String other) {
    schema = other;
    return this;
  }

  Sketch of(String itsExtension, String symbol) {
    extension = itsExtension;
    source = symbol;
    return this;
  }

  Sketch volatileOne() {
    isVolatile = true;
    return this;
  }

  Sketch body(String itsLanguage, String text) {
    language = itsLanguage;
    source = text;
    return this;
  }

  Sketch sql(String text) {
    return body("sql", text);
  }

  /** The parameters are named p1, p2 and so on. */
  Sketch takes(Content... contents) {
    parameters = new ArrayList<>();
    for (Content content : contents) {
      parameters.add(new Parameter("p" + (parameters.size() + 1), typeOf(content), content));
    }
    return this;
  }

  Sketch variadic() {
    variadic = true;
    return this;
  }

  Sketch column(String column, Content content) {
    columns.put(column, content);
    return this;
  }

  /** What its stored definition refers to. */
  Sketch using(Sketch... others) {
    uses.addAll(List.of(others));
    return this;
  }

  /** A function's value types, a type's parts, or the types that an operator needs. */
  Sketch withTypes(Sketch... others) {
    types = List.of(others).stream().map(it -> it.oid).toList();
    return this;
  }

  boolean is(String... kinds) {
    return List.of(kinds).contains(kind);
  }

  Object facts() {
    CatalogObject subject = new CatalogObject(oid, kind, schema, name);
    return switch (kind) {
      case "function", "aggregate" ->
          new FunctionFacts(
              subject,
              extension,
              isVolatile,
              new FunctionFacts.Code(language, source, library, searchPath, runsAs, oldStrings),
              signature(),
              types,
              links());
      case "view", "relation" ->
          new RelationFacts(subject, oid, rowSecurity, holdsAnyType, links());
      case "operator" -> new OperatorFacts(subject, extension, types, links());
      case "type" -> new TypeFacts(subject, valueType, types, input, links());
      default -> links();
    };
  }

  private FunctionFacts.Signature signature() {
    if (parameters == null) {
      List<Parameter> one = List.of(new Parameter("", typeOf(Content.ANYTHING), Content.PLAIN));
      return new FunctionFacts.Signature(one, "any" + oid, 0, 2, true, callable);
    }
    int count = parameters.size();
    return new FunctionFacts.Signature(
        parameters,
        parameters.toString(),
        count,
        variadic ? Integer.MAX_VALUE : count,
        count > 0 && parameters.get(0).content() == Content.ROW,
        callable);
  }

  private Links links() {
    return new Links(
        used("function", "aggregate"),
        used("view", "relation"),
        used("operator"),
        used("family"),
        used("type"),
        writes);
  }

  private List<Long> used(String... kinds) {
    return uses.stream().filter(it -> it.is(kinds)).map(it -> it.oid).toList();
  }
}
