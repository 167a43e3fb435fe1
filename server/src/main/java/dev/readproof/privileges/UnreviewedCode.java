package dev.readproof.privileges;

import dev.readproof.extensions.Reviews;
import dev.readproof.privileges.PrivilegeFacts.Code;

/** Picks, from all the code that the catalog cannot show, what no review covers. */
final class UnreviewedCode {
  private UnreviewedCode() {}

  static boolean needsNote(Code code) {
    String extension = code.extension();
    String function = code.function();
    if (extension != null && !Reviews.isReviewed(extension)) {
      // The extension's own note names its functions.
      return function == null;
    }
    String review = extension == null ? code.library() : extension;
    return function != null
        && (review == null
            || Reviews.conduct(review, function, code.argumentCount(), code.symbol()) == null);
  }
}
