package dev.readproof.tools.explain;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Something in a plan that is worth a remark.
 *
 * @param fix SQL for the table's owner to review and run
 */
public record PlanFinding(String rule, String message, @Nullable String fix) {
  static String count(double number) {
    return String.format(Locale.ROOT, "%,.0f", number);
  }
}
