package dev.readproof.layers.ast.functions;

import dev.readproof.layers.ast.functions.Facts.Subject;

/**
 * Why something is refused.
 *
 * @param cause the function at the end of the chain, or a view that locks rows
 * @param problem what is wrong with it, as a predicate
 */
record Hazard(Subject cause, String problem) {
  static final String VOLATILE = "is VOLATILE, so it may have side effects";

  String rule(Subject used) {
    if (!isCause(used) || !isFunction()) {
      return "indirect-function";
    }
    return problem.equals(VOLATILE) ? "volatile-function" : "side-effect-function";
  }

  String message(Subject used) {
    String chain = isCause(used) ? " " : " reaches " + describe(cause) + ", which ";
    return "The " + describe(used) + chain + problem + ".";
  }

  String hint() {
    return isFunction()
        ? "Do without it. If it is safe here, whoever runs this server can add --allow-function "
            + cause.sql()
            + "."
        : "Read the underlying tables instead.";
  }

  private boolean isCause(Subject used) {
    return used.id().equals(cause.id());
  }

  private boolean isFunction() {
    return cause.id().startsWith("f");
  }

  private static String describe(Subject subject) {
    return subject.name().isEmpty() ? subject.kind() : subject.kind() + " " + subject.sql();
  }
}
