package dev.readproof.layers.ast.functions;

import dev.readproof.error.Refusal;
import dev.readproof.layers.ast.functions.Facts.Function;
import dev.readproof.layers.ast.functions.Facts.Subject;
import dev.readproof.layers.ast.syntax.Read;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Judges the functions that a read may run, by one database's facts. Immutable. */
public final class FunctionPolicy {
  private static final Subject EVERY_QUERY =
      new Subject(
          Facts.EVERY_QUERY, "implicit cast or default ordering of a built-in type", "", "");

  private final NameIndex index;
  private final Map<String, Hazard> refused;
  private final Map<String, Hazard> refusedWithCast;
  private final Map<String, Subject> functions = new HashMap<>();

  public FunctionPolicy(Facts facts, AllowedFunctions allowed) {
    Reach reach = new Reach(facts, new NameIndex(facts, null), allowed);
    refused = reach.refused;
    refusedWithCast = reach.refusedWithCast;
    index = new NameIndex(facts, refusedWithCast.keySet());
    for (Function function : facts.functions()) {
      functions.put(function.subject().id(), function.subject());
    }
  }

  /** Whether some type is refused, so that the facts must also say where each type is used. */
  public boolean refusesAType() {
    for (String id : refusedWithCast.keySet()) {
      if (id.startsWith("t") || id.startsWith("n")) {
        return true;
      }
    }
    return false;
  }

  /** The refusal of the first thing in a read that may have a side effect, or null. */
  public @Nullable Refusal judge(Read read) {
    Uses uses = new Uses(read.tokens(), read.names());
    Map<String, Hazard> hazards = uses.hasCast ? refusedWithCast : refused;
    for (NameUse use : uses.all) {
      for (Subject used : index.find(use)) {
        Hazard hazard = hazards.get(used.id());
        if (hazard != null) {
          return refusal(read, use.token(), used, hazard).withHint(ifMistaken(read, use, used));
        }
      }
    }
    Hazard everywhere = refused.get(Facts.EVERY_QUERY);
    return everywhere == null ? null : refusal(read, 0, EVERY_QUERY, everywhere);
  }

  /** Why a call of the function with this oid is refused, or null. */
  public @Nullable String whyRefused(long oid) {
    Subject function = functions.get("f" + oid);
    Hazard hazard = refused.get("f" + oid);
    return function == null || hazard == null ? null : hazard.message(function);
  }

  private static Refusal refusal(Read read, int token, Subject used, Hazard hazard) {
    return read.tokens()
        .refusal(token, hazard.rule(used), hazard.message(used))
        .withHint(hazard.hint());
  }

  private static @Nullable String ifMistaken(Read read, NameUse use, Subject used) {
    if (use.kind() == NameUse.Kind.TYPE || use.schema() != null) {
      return null;
    }
    if (read.tokens().get(use.token() - 1).is(".")) {
      return "If a column is meant, write its name without the part before the dot.";
    }
    return used.schema().equals("pg_catalog")
        ? null
        : "If one of that name in another schema is meant, write its schema.";
  }
}
