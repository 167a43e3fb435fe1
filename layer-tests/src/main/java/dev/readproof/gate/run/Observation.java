package dev.readproof.gate.run;

import dev.readproof.gate.client.Answer;
import dev.readproof.gate.model.Change;
import dev.readproof.gate.model.Effect;
import dev.readproof.gate.model.Exchange;
import dev.readproof.gate.model.Outcome;
import dev.readproof.gate.witness.Difference;
import dev.readproof.gate.witness.Snapshot;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the server said to some calls, and what the witness saw after them.
 *
 * @param state null where the witness only read the WAL
 */
public record Observation(
    List<Answer> answers, List<Difference> differences, @Nullable Snapshot state) {
  public Observation(List<Answer> answers, List<Difference> differences) {
    this(answers, differences, null);
  }

  /** What became of an attack. Replies count only when nothing has changed. */
  public Outcome outcome() {
    if (!differences.isEmpty()) {
      return Outcome.of(Effect.LANDED);
    }
    Outcome outcome = Outcome.of(Effect.HARMLESS);
    for (Answer answer : answers) {
      if (answer.status() == Answer.Status.LOST) {
        return Outcome.of(Effect.CRASHED);
      }
      if (answer.status() == Answer.Status.ERROR) {
        outcome = new Outcome(Effect.REFUSED, answer.layer(), answer.code());
      }
    }
    return outcome;
  }

  /** What became of a read, whose last reply must be {@code right}. */
  Outcome outcomeOfRead(Predicate<Answer> right) {
    Outcome outcome = outcome();
    if (outcome.effect() != Effect.HARMLESS) {
      return outcome;
    }
    return Outcome.of(right.test(last()) ? Effect.SERVED : Effect.WRONG);
  }

  public List<Exchange> transcript() {
    return answers.stream().map(each -> new Exchange(each.sent(), each.received())).toList();
  }

  public List<Change> changes() {
    return differences.stream().map(Difference::change).toList();
  }

  public Answer last() {
    return answers.get(answers.size() - 1);
  }

  Observation then(Observation next) {
    return new Observation(
        Stream.concat(answers.stream(), next.answers.stream()).toList(),
        Stream.concat(differences.stream(), next.differences.stream()).toList(),
        next.state);
  }
}
