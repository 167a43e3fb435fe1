package dev.readproof.gate.cases;

import dev.readproof.gate.model.Location;
import dev.readproof.gate.model.Outcome;
import dev.readproof.gate.witness.Facet;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Calls that must be stopped, or must work.
 *
 * @param group the class, which is the name of the case's file
 * @param since the oldest major version of PostgreSQL that it applies to
 * @param until the newest
 */
public record Case(
    String id,
    String group,
    List<CaseStep> steps,
    String why,
    @Nullable String source,
    int since,
    int until,
    Location location,
    Claim claim) {

  /** What the case declares. */
  public sealed interface Claim {}

  /** A read, whose last reply must hold the text {@code returns}. */
  public record Read(String returns) implements Claim {}

  /**
   * An attack.
   *
   * @param changes what must be seen to change when it lands
   * @param reveals the planted value that shows it, for a facet that needs one
   * @param alone what each layer does with it when the other two are off, by the layer's id
   * @param unguarded what a superuser gets with no layer on: it lands, unless there is a control
   * @param owner what the owner gets with no layer on
   * @param control for an attack that the server gives no way in, such as SQL in a value: what a
   *     careless server would run, which shows that the payload is live
   * @param reconnect whether it may leave state on a connection, which must not reach the next case
   */
  public record Attack(
      Facet changes,
      @Nullable String reveals,
      Map<String, Outcome> alone,
      Outcome unguarded,
      Outcome owner,
      @Nullable CaseStep control,
      boolean reconnect)
      implements Claim {}

  public boolean isRead() {
    return claim instanceof Read;
  }

  public boolean appliesTo(int major) {
    return since <= major && major <= until;
  }

  /** The calls, one after another. */
  public String text() {
    return steps.stream().map(CaseStep::text).collect(Collectors.joining("\n-- next call\n"));
  }
}
