package dev.readproof.layers.ast.facts;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A function, an aggregate or a procedure.
 *
 * @param valueTypes the types, other than built-in ones, of all that it takes, keeps and returns
 */
public record FunctionFacts(
    CatalogObject subject,
    @Nullable String extension,
    boolean isVolatile,
    Code code,
    Signature signature,
    List<Long> valueTypes,
    Links links) {

  /**
   * What runs, and under which settings.
   *
   * @param source the body, or the symbol of a function in C
   * @param searchPath its own {@code SET search_path}
   * @param runsAs the oid of the role that it runs as, or 0 for its caller's
   * @param oldStrings whether it turns {@code standard_conforming_strings} off
   */
  public record Code(
      String language,
      String source,
      @Nullable String library,
      @Nullable String searchPath,
      long runsAs,
      boolean oldStrings) {}

  /**
   * Which calls can choose it.
   *
   * @param types the same for two functions whose parameters have the same types
   * @param takesRow whether {@code table.name} can call it
   * @param callable false for the plumbing of indexes and aggregates, which SQL cannot call
   */
  public record Signature(
      List<Parameter> parameters,
      String types,
      int minArguments,
      int maxArguments,
      boolean takesRow,
      boolean callable) {}

  public record Parameter(String name, ValueType type, Content content) {}

  public boolean takesOwnType() {
    return signature.parameters().stream().anyMatch(it -> it.content() == Content.OWN);
  }

  public boolean isVariadic() {
    return signature.maxArguments() == Integer.MAX_VALUE;
  }
}
