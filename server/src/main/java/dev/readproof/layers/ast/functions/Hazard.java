package dev.readproof.layers.ast.functions;

import dev.readproof.layers.ast.facts.CatalogObject;
import java.util.Objects;

/** Why a query is refused. It is thrown to end the search. */
final class Hazard extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** What is wrong with something, and the way out. */
  enum Problem {
    VOLATILE("is VOLATILE, so it may have side effects", "Do without it."),
    UNREVIEWED_VOLATILE(
        "is VOLATILE and its body cannot be read, so it may have side effects",
        "Do without it. If it only reads, whoever runs this server can add --allow-function %s."),
    WRITES("changes or locks data", "Do without it."),
    LOCKING_VIEW("changes or locks data", "Read the underlying tables instead."),
    HAS_EFFECT("has side effects", "Do without it."),
    USES_TRANSACTION_ID("uses up a transaction id", "Do without it."),
    KEEPS_STATE("changes what later callers on its connection get", "Do without it."),
    UNREADABLE("has a body that cannot be read", "Do without it."),
    OLD_STRINGS(
        "turns standard_conforming_strings off, so the SQL that it runs cannot be read",
        "Do without it."),
    RUNS_SQL("runs SQL that it is given or builds as text", "Do without it."),
    NEEDS_LITERAL(
        "runs SQL that it is given, so that must be a literal which holds a harmless read",
        "Write the SQL as one string literal, and give other arguments a cast, as in id::bigint."),
    MAY_RUN_TEXT(
        "has not been reviewed, and could run its argument as SQL or take it for a name",
        "Pass it only numbers, and literals of plain words that name no table or function.");

    private final String predicate;
    private final String hint;

    Problem(String predicate, String hint) {
      this.predicate = predicate;
      this.hint = hint;
    }
  }

  final transient Route.Start start;
  private final transient CatalogObject cause;
  private final boolean inGivenSql;
  private final Problem problem;
  private final String detail;

  Hazard(Route route, CatalogObject cause, Problem problem) {
    this(route, cause, problem, "");
  }

  /** {@code cause} is at the end of the route, and {@code detail} is a sentence or empty. */
  Hazard(Route route, CatalogObject cause, Problem problem, String detail) {
    super(null, null, false, false);
    this.start = Objects.requireNonNull(route.start());
    this.cause = cause;
    this.inGivenSql = route.nesting() > 0;
    this.problem = problem;
    this.detail = detail;
  }

  String rule() {
    if (start.isVolatile()) {
      return "volatile-function";
    }
    return (isDirect() || inGivenSql) && start.subject().kind().equals("function")
        ? "side-effect-function"
        : "indirect-function";
  }

  String message() {
    String chain = isDirect() ? " " : " reaches " + describe(cause) + ", which ";
    return ("The " + describe(start.subject()) + chain + problem.predicate + ". " + detail).strip();
  }

  String hint() {
    return problem.hint.formatted(cause.sql());
  }

  private boolean isDirect() {
    return start.subject().oid() == cause.oid() && start.subject().kind().equals(cause.kind());
  }

  private static String describe(CatalogObject subject) {
    return subject.name().isEmpty() ? subject.kind() : subject.kind() + " " + subject.sql();
  }
}
