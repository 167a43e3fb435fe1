package dev.readproof.layers.ast.functions;

import dev.readproof.layers.ast.syntax.Read;
import dev.readproof.sql.NameEncoding;
import java.util.List;

/** The names in a read that the function policy is asked about. */
public final class SeenNames {
  private final List<NameUse> uses;

  public SeenNames(Read read) {
    uses = new Uses(read.tokens(), read.names()).all;
  }

  /** A null schema is one that the SQL leaves out, and null arguments are any number. */
  public boolean hasCall(String schema, String name, Integer arguments) {
    return has(NameUse.Kind.CALL, schema, name, arguments);
  }

  public boolean hasRelation(String schema, String name) {
    return has(NameUse.Kind.RELATION, schema, name, null);
  }

  private boolean has(NameUse.Kind kind, String schema, String name, Integer arguments) {
    return uses.stream()
        .filter(use -> use.kind() == kind && NameEncoding.UTF8.key(use.name()).equals(name))
        .filter(use -> use.schema() == null || use.schema().equals(schema))
        .anyMatch(
            use ->
                arguments == null
                    || use.arguments() == NameUse.ANY
                    || use.arguments() == arguments);
  }
}
