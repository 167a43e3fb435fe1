package dev.readproof.layers.ast.functions;

import dev.readproof.sql.NameEncoding;
import dev.readproof.sql.SqlText;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one database's catalog says about the code that a read can run, as a graph.
 *
 * <p>A node's id is a letter and an oid: {@code f} a function, {@code o} an operator, {@code r} a
 * relation, {@code g} an operator family, {@code t} a value of a type, and {@code n} a type that is
 * named, as in a cast.
 *
 * @param subjects the nodes with a name, other than functions
 */
public record Facts(
    NameEncoding encoding, List<Function> functions, List<Subject> subjects, List<Edge> edges) {
  /** The node that every query uses. */
  public static final String EVERY_QUERY = "every-query";

  /** The node for changing or locking rows. */
  public static final String WRITE = "write";

  /** The node for turning {@code standard_conforming_strings} off. */
  public static final String OLD_STRINGS = "old-strings";

  /** A node with a name. {@code kind} introduces it in a message, as in "view". */
  public record Subject(String id, String kind, String schema, String name) {
    /** The qualified name, as it would be written in SQL. */
    String sql() {
      return id.startsWith("o") ? name : quoted(schema) + "." + quoted(name);
    }

    private static String quoted(String name) {
      return name.matches("[a-z_][a-z0-9_]*") ? name : SqlText.identifier(name);
    }
  }

  /**
   * A function, an aggregate or a procedure.
   *
   * @param source the body, or the symbol of one written in C
   * @param takesRow whether {@code table.name} can call it
   */
  public record Function(
      Subject subject,
      boolean builtIn,
      @Nullable String extension,
      boolean isVolatile,
      String language,
      String source,
      int fewestArguments,
      int mostArguments,
      boolean takesRow) {}

  /** Using {@code from} may use {@code to}. */
  public record Edge(String from, String to, Link link) {}

  /** How one node leads to another. */
  public enum Link {
    /** As another way to write a call: an operator, a cast or an aggregate. */
    CALL,
    /** From inside a definition: a view, a policy, a domain's check or a function's body. */
    DEFINITION,
    /** As CALL, but only when the SQL holds a cast. */
    CAST
  }
}
